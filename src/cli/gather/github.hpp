// GitHub's REST API.
#pragma once

#include "cli/gather/run.hpp"
#include "cli/gather/service.hpp"

namespace merit::cli::gather {

class GitHub : public Service {
public:
  static constexpr std::size_t page_size = 100;

  explicit GitHub(Run& run);

  // A subject's "github", each as owner/name.
  [[nodiscard]] std::vector<std::string> repositories(const Setting& subject) const;

  // Of the first page of a list, such as "releases". A query ends with "&".
  [[nodiscard]] std::string url_of(const std::string& repository, const std::string& list,
                                   const std::string& query = "") const;

  struct Page {
    bool is_unchanged = false; // it still has the ETag that was given, and nothing else is known
    std::vector<Item> items{};
    std::string etag{};
    std::optional<std::string> next_url{};
  };
  Page page(const std::string& repository, const std::string& url, const std::string& etag = "");

private:
  [[nodiscard]] std::optional<std::chrono::seconds> pause_after(const HttpReply& reply) const override;
  [[nodiscard]] std::string advice(const HttpReply& reply) const override;

  Run& run_;
  bool has_token_ = false;
  std::string last_moved_;
};

} // namespace merit::cli::gather
