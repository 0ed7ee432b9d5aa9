// A repository's issues, and the comments on them.
#include <algorithm>

#include <boost/algorithm/string/case_conv.hpp>

#include "base/comma_list.hpp"
#include "cli/gather/github.hpp"
#include "cli/gather/url.hpp"
#include "methods/agent_pulse/cli/post_feeds.hpp"
#include "methods/agent_pulse/report_text.hpp"

namespace merit::cli::gather {
namespace {

// A post may show up a little after the time that it bears.
constexpr std::int64_t overlap_seconds = 600;
constexpr int most_pages_of_one_second = 100;
constexpr std::int64_t epoch_of_moments = 946'684'800;

std::optional<std::int64_t> time_at(const Item& item, const char* path) {
  const auto moment = parse_rfc3339(item.text(path));
  return moment ? std::optional(moment->time_since_epoch() / std::chrono::seconds(1) + epoch_of_moments) : std::nullopt;
}

// The parts of https://HOST/OWNER/NAME/KIND/NUMBER, counted from 0 for the host.
std::string part_of(std::string_view url, int place) {
  for (int slashes = 0; slashes < place + 2; ++slashes) {
    const std::size_t slash = url.find('/');
    url = slash == url.npos ? "" : url.substr(slash + 1);
  }
  return std::string(url.substr(0, url.find('/')));
}

// Pull requests, and their comments, are listed among the issues.
bool is_opinion(const Item& item) {
  return !item.has("/pull_request") && part_of(item.text("/html_url"), 3) != "pull" &&
         item.text("/user/type") != "Bot" && !item.has("/minimized");
}

struct Posts {
  std::shared_ptr<GitHub> github;
  std::shared_ptr<PostStore> store;
  std::string repository;
  std::string owners; // the subjects, in words
  bool are_comments;

  [[nodiscard]] std::string list() const { return are_comments ? "issues/comments" : "issues"; }

  [[nodiscard]] std::string url_since(std::int64_t time) const {
    return github->url_of(repository, list(),
                          std::string(are_comments ? "" : "state=all&") +
                              "sort=updated&direction=asc&since=" + url_escaped(utc_text(time)) + '&');
  }

  [[nodiscard]] Post post_of(const Item& item) const {
    const std::string url = item.text("/html_url");
    const std::string host = part_of(url, 0);
    const std::string standing = item.text("/author_association");
    const bool is_insider = standing == "OWNER" || standing == "MEMBER" || standing == "COLLABORATOR";
    // Each server numbers its issues, and its comments, from 1.
    const std::string kind = (host == "github.com" ? "" : host + '/') + (are_comments ? "comment/" : "issue/");
    return {.id = item.has("/id") ? kind + item.text("/id") : "",
            .other_id = are_comments ? "" : part_of(url, 1) + '/' + part_of(url, 2) + '#' + item.text("/number"),
            // Deleted accounts are null, or GitHub's own stand-in, and count as one author.
            .author = item.has("/user") ? item.text("/user/login") : "ghost",
            .posted_at = item.text("/created_at"),
            .url = url,
            .place = std::string(are_comments ? "Comment on an issue" : "Issue") + " in " + repository +
                     ", the repository of " + owners + (is_insider ? ", by a maintainer" : ""),
            .words = paragraphs(item.text("/title"), item.text("/body")),
            .engagement = item.count("/comments") + item.count("/reactions/total_count")};
  }

  // It asks anew from the last time on each page. Numbered pages would shift past a post when another is edited or
  // deleted meanwhile, so the link is followed only where a whole page brings the time no further.
  void operator()(Reading& reading) const {
    Position& position = reading.position;
    std::int64_t reached = std::max(position.from, position.until - overlap_seconds);
    std::string url = url_since(reached - 1);
    for (int links = 0; links < most_pages_of_one_second; ++links) {
      const GitHub::Page page = github->page(repository, url, position.etag);
      std::vector<Post> posts;
      std::int64_t latest = reached;
      for (const Item& item : page.items) {
        latest = std::max(latest, std::min(time_at(item, "/updated_at").value_or(0), reading.now));
        if (is_opinion(item) && time_at(item, "/created_at").value_or(position.from) >= position.from) {
          posts.push_back(post_of(item));
        }
      }
      position.until = std::max(position.until, latest);
      if (!page.is_unchanged) {
        // A full page keeps its ETag when more follow it. And a post that is ahead of our clock must be offered again.
        const bool is_all = !page.next_url && page.items.size() < GitHub::page_size && latest < reading.now;
        position.etag = is_all ? page.etag : "";
      }
      store->commit(reading, posts);
      if (!page.next_url) {
        return;
      }
      url = latest > reached ? url_since(latest - 1) : *page.next_url;
      links = latest > reached ? 0 : links;
      reached = latest;
    }
    throw Error(sqlstate::over_limit, "the pages do not end", "");
  }
};

// A post may name no tool, and a repository's name need not be its subject's.
std::string in_words(Run& run, const std::string& slug) {
  const Result subject =
      run.connection.prepared("SELECT name, slug FROM " + run.board.schema + ".subject_at($1, 'infinity')", {slug});
  return subject[0].text(0) + " (" + subject[0].text(1) + ')';
}

} // namespace

std::vector<Feed> github_feeds(Run& run, const std::vector<Subject>& subjects) {
  if (std::ranges::all_of(subjects,
                          [](const Subject& subject) { return subject.settings["github"].items().empty(); })) {
    return {};
  }
  const auto github = std::make_shared<GitHub>(run);
  std::map<std::string, std::set<std::string>> owners;
  for (const auto& [slug, settings] : subjects) {
    for (const std::string& repository : github->repositories(settings)) {
      owners[boost::to_lower_copy(repository)].insert(in_words(run, slug));
    }
  }
  const auto store = std::make_shared<PostStore>(run, "github");
  std::vector<Feed> feeds;
  for (const auto& [repository, names] : owners) {
    for (const bool are_comments : {false, true}) {
      const Posts posts{github, store, repository, comma_list(names), are_comments};
      feeds.push_back({github->base_url + "/repos/" + repository + '/' + posts.list(),
                       (are_comments ? "comments of " : "issues of ") + repository, posts});
    }
  }
  return feeds;
}

} // namespace merit::cli::gather
