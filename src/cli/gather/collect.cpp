// merit collect
#include <algorithm>

#include "base/comma_list.hpp"
#include "cli/gather/feed.hpp"
#include "cli/gather/service.hpp"

namespace merit::cli::gather {
namespace {

const Collector& collector_of(const Run& run, const std::string& board) {
  const auto found = Collector::all().find(run.board.method);
  if (found == Collector::all().end()) {
    throw Error(sqlstate::wrong_object,
                "board " + quote(board) + " has the method " + run.board.method + ", which has nothing to collect",
                "These have: " + comma_list(Collector::all(), [](const auto& known) { return known.first; }) + '.');
  }
  if (run.config["subjects"].members().empty()) {
    run.config["subjects"].refuse("is missing or empty", "List the subjects, and where their evidence is.");
  }
  return *found->second;
}

// The longest unread first, so that a rate limit does not stop every run at the same place.
void put_in_turn(Run& run, std::vector<Feed>& feeds) {
  std::map<std::string, int> turns;
  int turn = 0;
  for (const Row row : run.connection.query("SELECT name FROM " + run.board.schema + ".feeds ORDER BY checked_at")) {
    turns[row.text(0)] = ++turn;
  }
  const auto turn_of = [&](const Feed& feed) { return std::pair(turns[feed.name], std::string_view(feed.name)); };
  std::ranges::sort(feeds, {}, turn_of);
  const auto is_same = [](const Feed& a, const Feed& b) { return a.name == b.name; };
  feeds.erase(std::unique(feeds.begin(), feeds.end(), is_same), feeds.end());
}

// No feed could be stored: the server is away or read-only, the role may not write, or the board is a mirror.
bool stops_all(Run& run, const Error& error) {
  return !run.connection.is_open() || error.code() == "25006" || error.code() == sqlstate::forbidden ||
         error.code() == sqlstate::wrong_object;
}

// Returns the line of the summary that it counts for.
const char* read(Run& run, const Feed& feed, const std::string& title, double days, bool again) {
  try {
    Reading reading(run, feed.name, days, again);
    reading.title = title;
    feed.read(reading);
    return "feeds read";
  } catch (const ServiceClosed& closed) {
    if (*closed.what() != '\0') {
      run.fail(closed.what());
    }
    return "feeds left for a later run";
  } catch (const Error& error) {
    if (stops_all(run, error)) {
      throw;
    }
    run.fail(feed.label + ": " + error.what() + '\n' + error.hint());
    return "feeds failed";
  }
}

Exit collect(const Arguments& arguments) {
  const double days = arguments.number("days", 0, 10000).value_or(30);
  Run run(arguments);
  const Collector& collector = collector_of(run, arguments.operands[0]);
  std::vector<Feed> feeds;
  run.subjects(collector.evidence_keys, [&](const std::vector<Subject>& subjects) {
    feeds = collector.list_feeds(run, subjects);
    put_in_turn(run, feeds);
  });
  if (feeds.empty()) {
    run.fail("the settings name no feed for any of this board's subjects\n\"merit collect --help\" lists the keys.");
  }
  run.count("feeds read", 0);
  std::size_t place = 0;
  for (const Feed& feed : feeds) {
    const std::string title =
        std::to_string(++place) + '/' + std::to_string(feeds.size()) + ' ' + printable(feed.label);
    run.progress.show(title);
    if (run.claim(" feed " + feed.name)) {
      run.count(read(run, feed, title, days, arguments.has("again")));
      run.release(" feed " + feed.name);
    } else {
      run.count("feeds that another run is reading");
    }
  }
  return run.finish();
}

const Registration registration({
    .name = "collect",
    .operands = "BOARD",
    .summary = "Fetch the releases, posts or commits that are new since the last run.",
    .details = "The settings file says where each subject's evidence is. A board reads the keys of its method:\n"
               "\n"
               "  {\"github\": {\"token_env\": \"GITHUB_TOKEN\"},\n"
               "   \"subjects\": {\"anvil\": {\n"
               "     \"name\": \"Anvil\",                           // adds the subject, if it is new\n"
               "     \"github\": \"acme/anvil\",                    // releases, or issues and comments\n"
               "     \"tag_pattern\": \"^v[0-9]\",                  // which releases\n"
               "     \"hacker_news\": [\"Anvil CLI\", \"anvil.dev\"], // phrases to search for\n"
               "     \"clone\": \"https://example.org/acme/anvil.git\"}}}\n"
               "\n"
               "It can be repeated, killed or run twice at once. If a feed is left unread, the status is 1.\n",
    .examples = "  merit collect agents --config merit.json\n"
                "  merit collect pulse --config merit.json --again --days 60\n",
    .options = run_options({{"days", "N", "how far back a new feed of posts starts (default: 30)"},
                            {"again", nullptr, "read every feed again from its start"}}),
    .connects = true,
    .run = collect,
});

} // namespace
} // namespace merit::cli::gather
