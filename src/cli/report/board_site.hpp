// Which pages a board has, and what goes into each. Paths start at the board's folder.
#pragma once

#include "cli/report/contents.hpp"
#include "cli/report/listings.hpp"
#include "cli/report/renderer.hpp"

namespace merit::cli::report {

// What a page has whatever its board: its frame, and the message for a visitor.
std::string framed(Templates& templates, const std::string& kind, Values& values, const Live* live);

class BoardSite {
public:
  BoardSite(client::Connection& connection, const std::string& board, const SiteOptions& options, Templates& templates,
            const Live* live);

  // Nothing if the board has no such path.
  std::optional<Answer> answer(const std::string& path);
  void write_all(const Renderer::Write& write);

  // For the front page of several boards.
  Values summary();

private:
  std::optional<Answer> subject_answer(const std::string& path);

  std::string page(const std::string& path, const std::string& kind, const std::string& heading, Values values);
  std::string leaderboard(std::size_t number);
  std::string subject_page(const Subject& subject);
  std::string moved_page(const Subject& subject);
  std::string names();
  std::string methodology();
  std::string publications();

  std::string lede();
  const Subject& heir_of(const Subject& subject);
  [[nodiscard]] std::string forms(FormPlace::Kind kind, const Subject* subject) const;
  [[nodiscard]] std::string export_url() const;

  std::string board_;
  const SiteOptions& options_;
  Templates& templates_;
  const Live* live_;
  bool is_alone_;
  std::string title_;
  client::Snapshot snapshot_;
  Contents contents_;
  Listings listings_;
  std::string lede_;
};

} // namespace merit::cli::report
