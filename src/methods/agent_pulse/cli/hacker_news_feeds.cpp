// The stories and comments on Hacker News that hold a phrase, from its search API.
#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "cli/gather/html_text.hpp"
#include "cli/gather/service.hpp"
#include "cli/gather/url.hpp"
#include "methods/agent_pulse/cli/post_feeds.hpp"

namespace merit::cli::gather {
namespace {

// A query gives no more, on whatever page.
constexpr std::size_t most_hits = 1000;
// A comment may be indexed late, or read "[delayed]" at first.
constexpr std::int64_t overlap_seconds = 86400;
constexpr std::size_t longest_phrase = 200;

// It has entities, but no tags.
std::string title_at(const Item& hit, const char* path) {
  return html_text(boost::replace_all_copy(hit.text(path), "<", "&lt;"));
}

Post post_of(const Item& hit) {
  const bool is_story = !hit.text("/title").empty();
  const std::string story = title_at(hit, "/story_title");
  return {.id = hit.text("/objectID"),
          .author = hit.text("/author"),
          .posted_at = hit.text("/created_at"),
          .url = "https://news.ycombinator.com/item?id=" + hit.text("/objectID"),
          .place = is_story ? "Story on Hacker News"
                            : "Comment on Hacker News" + (story.empty() ? "" : ", under the story: " + story),
          .words = paragraphs(paragraphs(title_at(hit, "/title"), hit.text("/url")),
                              html_text(hit.text(is_story ? "/story_text" : "/comment_text"))),
          .engagement = is_story ? hit.count("/points") : 0};
}

bool is_readable(const Post& post) {
  const std::set<std::string_view> stand_ins{"", "[delayed]", "[dead]", "[deleted]", "[flagged]"};
  return !post.author.empty() && !stand_ins.contains(boost::trim_copy(post.words));
}

struct Search {
  std::shared_ptr<Service> service;
  std::shared_ptr<PostStore> store;
  std::string phrase;

  // The search looks at handles too.
  [[nodiscard]] bool only_names_author(const Post& post) const {
    return boost::icontains(post.author, phrase) && !boost::icontains(post.place + post.words, phrase);
  }

  // In quotes, a phrase matches no other spelling.
  [[nodiscard]] std::string url_of(std::int64_t from, std::int64_t until) const {
    return service->base_url + "/search_by_date?query=" + url_escaped('"' + phrase + '"') +
           "&tags=" + url_escaped("(story,comment)") + "&hitsPerPage=" + std::to_string(most_hits) +
           "&numericFilters=" +
           url_escaped("created_at_i>=" + std::to_string(from) + ",created_at_i<=" + std::to_string(until));
  }

  // The newest come first, so the position moves only with the last page. It moves to the newest post and not to the
  // present, since the index has been known to stand still for hours.
  void operator()(Reading& reading) const {
    const std::int64_t from = std::max(reading.position.from, reading.position.until - overlap_seconds);
    std::int64_t newest = reading.position.until;
    for (std::int64_t until = reading.now; until >= from;) {
      const Item reply = service->get(url_of(from, until)).json;
      const std::vector<Item> hits = reply.list("/hits");
      std::vector<Post> posts;
      std::int64_t oldest = until + 1;
      for (const Item& hit : hits) {
        if (const std::int64_t time = hit.count("/created_at_i"); time >= from && time <= until) {
          oldest = std::min(oldest, time);
          newest = std::max(newest, time);
        }
        if (Post post = post_of(hit); is_readable(post) && !only_names_author(post)) {
          posts.push_back(std::move(post));
        }
      }
      if (hits.size() >= most_hits && oldest == until) {
        reading.run.warn("more posts hold " + quote(phrase) + " at " + utc_text(until) + " than a search can list");
      }
      // nbHits is an estimate.
      const bool has_more = oldest <= until && (hits.size() >= most_hits || reply.count("/nbHits") > std::ssize(hits));
      until = has_more ? std::min(oldest, until - 1) : from - 1;
      reading.position.until = until < from ? newest : reading.position.until;
      store->commit(reading, posts);
    }
  }
};

std::string phrase_of(const Setting& setting) {
  std::string phrase = boost::trim_copy_if(setting.text(), [](char byte) { return byte == ' ' || byte == '"'; });
  if (phrase.empty() || phrase.size() > longest_phrase || phrase.find('"') != std::string::npos) {
    setting.refuse("is not one phrase of up to " + std::to_string(longest_phrase) + " bytes",
                   R"(Give a list for several, such as ["Anvil CLI", "anvil.dev"].)");
  }
  return phrase;
}

} // namespace

std::vector<Feed> hacker_news_feeds(Run& run, const std::vector<Subject>& subjects) {
  std::set<std::string> phrases;
  for (const Subject& subject : subjects) {
    for (const Setting& phrase : subject.settings["hacker_news"].items()) {
      phrases.insert(phrase_of(phrase));
    }
  }
  if (phrases.empty()) {
    return {};
  }
  const Setting settings = run.config["hacker_news"];
  settings.allow_only({"url", "timeout_seconds", "longest_wait_seconds"});
  const auto service =
      std::make_shared<Service>("Hacker News", settings, "https://hn.algolia.com/api/v1", run.progress);
  const auto store = std::make_shared<PostStore>(run, "hacker_news");
  std::vector<Feed> feeds;
  feeds.reserve(phrases.size());
  for (const std::string& phrase : phrases) {
    feeds.push_back({service->base_url + "/search_by_date for " + phrase, "posts that hold " + quote(phrase),
                     Search{service, store, phrase}});
  }
  return feeds;
}

} // namespace merit::cli::gather
