// Repositories elsewhere, through the git program: libgit2 clones shallowly only from version 1.7.
#pragma once

#include "methods/repo_readiness/cli/sandbox.hpp"

namespace merit::cli {

struct Remote {
  static constexpr double default_seconds = 600;

  std::string url;
  std::optional<std::string> token; // for HTTP and HTTPS
  double seconds;                   // for each run of git

  // The commit's id.
  [[nodiscard]] std::string head() const;
};

// As against a path: scheme://host/path, or user@host:path where there is no such folder.
bool is_url(const std::string& text);

// Whether it can go in a message or a process list. If not, the URL...
bool is_clean_url(const std::string& url);
inline constexpr const char* unclean_url = "holds a user, a password or a query, or is malformed";

// A bare repository with one commit, which is gone with this.
class ShallowClone {
public:
  static constexpr const char* reference = "refs/scanned";

  ShallowClone(const Remote& remote, const std::string& revision);

  [[nodiscard]] std::filesystem::path folder() const;

private:
  Sandbox sandbox_;
};

} // namespace merit::cli
