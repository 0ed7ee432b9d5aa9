// For "merit collect": a scan of each subject's repository, when its head has moved.
#include "cli/gather/feed.hpp"
#include "methods/repo_readiness/cli/remote.hpp"
#include "methods/repo_readiness/cli/scan_path.hpp"
#include "methods/repo_readiness/cli/scorecard.hpp"

namespace merit::cli::gather {
namespace {

struct Clone {
  std::string subject;
  Remote remote;

  // Retracted or not, since the same commit would only give the same scan.
  [[nodiscard]] bool is_last_scanned(Run& run, const std::string& commit) const {
    const std::string& board = run.board.schema;
    const Result last =
        run.connection.prepared("SELECT revision FROM " + board + ".scans WHERE subject_id = (SELECT id FROM " + board +
                                    ".subject_at($1, 'infinity')) ORDER BY scanned_at DESC, id DESC LIMIT 1",
                                {subject});
    return last.rows() > 0 && last[0].text(0) == commit;
  }

  void operator()(Reading& reading) const {
    Run& run = reading.run;
    const bool is_due = reading.is_again || !is_last_scanned(run, remote.head());
    if (is_due && !run.is_dry) {
      const Scan scan = scan_remote(remote, std::nullopt);
      reading.commit([&] {
        run.connection.prepared("SELECT " + run.board.schema + ".record_signals($1, $2, $3)",
                                {subject, signals_json(scan.findings), scan.commit});
      });
    } else {
      reading.commit();
    }
    run.count("scans added", is_due ? 1 : 0);
  }
};

Remote remote_of(const Setting& clone) {
  const Setting url = clone.is_object() ? clone["url"] : clone;
  if (!is_clean_url(url.text())) {
    url.refuse(unclean_url, R"(For a token, give {"url": "https://...", "token_env": "NAME"}.)");
  }
  if (!clone.is_object()) {
    return {url.text(), std::nullopt, Remote::default_seconds};
  }
  clone.allow_only({"url", "token_env", "timeout_seconds"});
  return {url.text(), clone["token_env"].secret(),
          clone["timeout_seconds"].number(0.1, 86400, Remote::default_seconds)};
}

std::vector<Feed> list_feeds(Run& run, const std::vector<Subject>& subjects) {
  std::vector<Feed> feeds;
  std::map<std::string, std::string> slugs_by_id;
  for (const auto& [slug, settings] : subjects) {
    if (!settings["clone"]) {
      continue;
    }
    const std::string query = "SELECT id FROM " + run.board.schema + ".subject_at($1, 'infinity')";
    const auto [first, is_new] = slugs_by_id.emplace(run.connection.prepared(query, {slug})[0].text(0), slug);
    // Two repositories would take turns as the subject's latest scan.
    if (!is_new) {
      settings.refuse("is the same subject as " + quote(first->second), "Give only one of them a \"clone\".");
    }
    const Remote remote = remote_of(settings["clone"]);
    feeds.push_back({"clone of subject " + first->first, remote.url, Clone{slug, remote}});
  }
  return feeds;
}

const Collector collector("repo_readiness", {"clone"}, list_feeds);

} // namespace
} // namespace merit::cli::gather
