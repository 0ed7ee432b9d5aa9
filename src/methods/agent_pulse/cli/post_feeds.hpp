// For "merit collect": the feeds of posts, which become unclassified reports.
#pragma once

#include <set>

#include "cli/gather/feed.hpp"

namespace merit::cli::gather {

struct Post {
  std::string id;
  std::string other_id{}; // under which a program of the user's may have sent it
  std::string author;
  std::string posted_at;
  std::string url;
  std::string place; // one line that tells a classifier where it was posted
  std::string words; // the author's own
  std::int64_t engagement = 0;
};

// Stores each of one source's posts once.
class PostStore {
public:
  // Throws unless the board's formula has the source.
  PostStore(Run& run, const std::string& source);

  // Together with the feed's position.
  void commit(Reading& reading, const std::vector<Post>& posts);

private:
  Intake intake_;
  std::set<std::string> sent_; // in this run. Pages overlap, and a dry run leaves no trace on the board
};

// The title and the body, a blank line apart.
std::string paragraphs(const std::string& first, const std::string& second);

std::vector<Feed> github_feeds(Run& run, const std::vector<Subject>& subjects);
std::vector<Feed> hacker_news_feeds(Run& run, const std::vector<Subject>& subjects);

} // namespace merit::cli::gather
