#include "methods/agent_pulse/cli/post_feeds.hpp"

#include "cli/sha256.hpp"
#include "methods/agent_pulse/report_text.hpp"

namespace merit::cli::gather {
namespace {

// ingest alone would take a retracted post back once it is edited.
std::string ingest_unseen(const std::string& board) {
  return "SELECT " + board +
         ".ingest(coalesce(jsonb_agg(post - 'other_id' || jsonb_build_object('source', $2::text, 'engagement', "
         "(post ->> 'engagement')::bigint)), '[]')) FROM jsonb_array_elements($1) AS post WHERE " +
         board + ".has_seen_post($2, post ->> 'id') IS NOT TRUE AND " + board +
         ".has_seen_post($2, post ->> 'other_id') IS NOT TRUE";
}

// From the author's words alone, so that copies in different places still form a group.
std::string duplicate_group(const std::string& source, const Post& post) {
  const std::string letters = letters_and_digits(post.words);
  return sha256(letters.empty() ? source + ' ' + post.id : letters).substr(0, 32);
}

std::vector<Feed> list_feeds(Run& run, const std::vector<Subject>& subjects) {
  std::vector<Feed> feeds = github_feeds(run, subjects);
  std::ranges::move(hacker_news_feeds(run, subjects), std::back_inserter(feeds));
  return feeds;
}

const Collector collector("agent_pulse", {"github", "hacker_news"}, list_feeds);

} // namespace

PostStore::PostStore(Run& run, const std::string& source)
    : intake_{"posts", ingest_unseen(run.board.schema), {source}} {
  const std::string query = "SELECT params -> 'sources' ->> $1 FROM " + run.board.schema + ".formula";
  if (run.connection.query(query, {source})[0].is_null(0)) {
    throw Error(sqlstate::bad_value, "the board's formula has no source " + quote(source),
                "Add it with revise_formula, or take the subjects' " + quote(source) + " out of the settings.");
  }
}

void PostStore::commit(Reading& reading, const std::vector<Post>& posts) {
  std::set<std::string> ids;
  std::vector<Entry> entries;
  for (const Post& post : posts) {
    if (!sent_.contains(post.id) && ids.insert(post.id).second) {
      entries.push_back({"post " + quote(post.url.empty() ? post.id : post.url),
                         {{"id", post.id},
                          {"other_id", post.other_id},
                          {"author", post.author},
                          {"posted_at", post.posted_at},
                          {"url", post.url},
                          {"text", paragraphs('[' + post.place + ']', post.words)},
                          {"duplicate_group", duplicate_group(intake_.parameters[0].value_or(""), post)},
                          {"engagement", std::to_string(post.engagement)}}});
    }
  }
  reading.commit(intake_, entries);
  sent_.merge(ids);
}

std::string paragraphs(const std::string& first, const std::string& second) {
  return first + (first.empty() || second.empty() ? "" : "\n\n") + second;
}

} // namespace merit::cli::gather
