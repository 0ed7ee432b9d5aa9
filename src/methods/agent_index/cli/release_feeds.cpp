// For "merit collect": each subject's releases on GitHub.
#include <algorithm>

#include <boost/algorithm/string/case_conv.hpp>

#include "cli/gather/feed.hpp"
#include "cli/gather/github.hpp"

namespace merit::cli::gather {
namespace {

// GitHub may refuse to list more than 1,000.
constexpr int most_pages = 10;
// A backport may be listed far down, where the first page's ETag does not reach. So all pages are read this often.
constexpr std::int64_t seconds_between_whole_reads = 86400;

// The entries, as GitHub sent them.
const std::string as_reply = "(SELECT jsonb_agg(listed) FROM jsonb_to_recordset($1) "
                             "AS listed (tag_name text, published_at text, draft boolean, prerelease boolean))";

struct Releases {
  std::shared_ptr<GitHub> github;
  std::string subject;
  std::string repository;
  std::optional<std::string> tag_pattern;

  void operator()(Reading& reading) const {
    Position& position = reading.position;
    const bool reads_all = position.etag.empty() || reading.now - position.until >= seconds_between_whole_reads;
    GitHub::Page page =
        github->page(repository, github->url_of(repository, "releases"), reads_all ? "" : position.etag);
    const std::string etag = page.is_unchanged ? position.etag : page.etag;
    std::vector<Entry> entries;
    for (int pages = 1;; ++pages) {
      std::ranges::transform(page.items, std::back_inserter(entries), [&](const Item& item) { return entry_of(item); });
      const bool has_reached_old =
          page.items.empty() || page.items.back().text("/created_at") < utc_text(position.until);
      if (!page.next_url || pages == most_pages || (!reads_all && has_reached_old)) {
        break;
      }
      try {
        page = github->page(repository, *page.next_url);
      } catch (const std::runtime_error&) {
        position.etag.clear();
        count_wanted(reading.run, entries);
        store(reading, entries);
        throw;
      }
    }
    if (count_wanted(reading.run, entries) == 0 && reads_all) {
      reading.run.warn(repository + (entries.empty() ? " has no releases. A tag alone is not one"
                                                     : " has only drafts, pre-releases and tags outside tag_pattern"));
    }
    position = {position.from, reads_all ? reading.now : position.until, etag};
    store(reading, entries);
  }

  [[nodiscard]] Entry entry_of(const Item& release) const {
    return {"release " + quote(release.text("/tag_name")) + " of " + repository,
            {{"tag_name", release.text("/tag_name")},
             {"published_at", release.text("/published_at")},
             {"draft", release.text("/draft")},
             {"prerelease", release.text("/prerelease")}}};
  }

  // Throws if the tags are of several packages, which is no single release's fault.
  std::int64_t count_wanted(Run& run, const std::vector<Entry>& entries) const {
    const std::string query = "SELECT count(*) FROM merit.product_releases(" + as_reply + ", $2)";
    return entries.empty() ? 0 : run.connection.prepared(query, {json_of(entries), tag_pattern})[0].integer(0);
  }

  void store(Reading& reading, const std::vector<Entry>& entries) const {
    const std::string& board = reading.run.board.schema;
    // A dry run has not added a new subject.
    const std::string slug = reading.run.is_dry ? board + ".add_subject($2)" : "$2";
    const std::string statement = "SELECT " + board + ".import_releases(" + slug + ", " + as_reply + ", $3)";
    reading.commit({"releases", statement, {subject, tag_pattern.value_or("")}}, entries);
  }
};

std::optional<std::string> tag_pattern_of(Run& run, const Setting& setting) {
  if (!setting) {
    return std::nullopt;
  }
  try {
    run.connection.prepared("SELECT '' ~ $1", {setting.text()});
  } catch (const Error& error) {
    if (error.code() != "2201B") {
      throw;
    }
    setting.refuse(std::string("is an ") + error.what(), "Correct it. In JSON, a backslash is written twice.");
  }
  return setting.text();
}

std::vector<Feed> list_feeds(Run& run, const std::vector<Subject>& subjects) {
  const auto github = std::make_shared<GitHub>(run);
  std::vector<Feed> feeds;
  for (const auto& [slug, settings] : subjects) {
    const auto tag_pattern = tag_pattern_of(run, settings["tag_pattern"]);
    for (const std::string& repository : github->repositories(settings)) {
      feeds.push_back({github->base_url + "/repos/" + boost::to_lower_copy(repository) + "/releases for " + slug +
                           (tag_pattern ? " matching " + *tag_pattern : ""),
                       "releases of " + repository, Releases{github, slug, repository, tag_pattern}});
    }
  }
  return feeds;
}

const Collector collector("agent_index", {"github"}, list_feeds);

} // namespace
} // namespace merit::cli::gather
