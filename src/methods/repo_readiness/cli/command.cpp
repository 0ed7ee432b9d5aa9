// merit scan
#include <iostream>
#include <utility>

#include "cli/gather/secrets.hpp"
#include "cli/terminal.hpp"
#include "methods/repo_readiness/cli/recorder.hpp"
#include "methods/repo_readiness/cli/remote.hpp"
#include "stats/scoring.hpp"

namespace merit::cli {
namespace {

// Prints each scan, and compares it with --min-score.
class Printer {
public:
  explicit Printer(const Arguments& arguments)
      : least_(arguments.number("min-score", 0, 100)), as_json_(arguments.has("json")) {}

  void print(const std::string& path, const Scan& scan, const Models& models, const std::string& footer = "") {
    const Scorecard card(scan.findings, models);
    if (as_json_) {
      card.print_json(std::cout, path, scan.commit);
    } else {
      card.print(std::cout << std::exchange(separator_, "\n"), path);
      std::cout << footer;
    }
    std::cout.flush();
    if (least_ && score_key(card.score()) < score_key(*least_)) {
      std::cerr << "merit: " << printable(path) << " scores " << figure(card.score()) << ", which is below "
                << figure(*least_) << '\n';
      status_ = Exit::check_failed;
    }
  }

  [[nodiscard]] Exit status() const { return status_; }

private:
  std::optional<double> least_;
  bool as_json_;
  const char* separator_ = "";
  Exit status_ = Exit::success;
};

Remote remote_of(const std::string& url, const Arguments& arguments) {
  const auto variable = arguments.value("token-env");
  const auto token = variable ? gather::read_secret(*variable) : std::nullopt;
  if (variable && !token) {
    refuse_usage("scan", "--token-env does not name an environment variable that is set");
  }
  return {url, token, arguments.number("timeout", 0.1, 86400).value_or(Remote::default_seconds)};
}

// Before any message can repeat one.
void check_urls(const Arguments& arguments) {
  for (const std::string& path : arguments.operands) {
    if (is_url(path) && !is_clean_url(remote_of(path, arguments).url)) {
      throw Error(sqlstate::bad_value, std::string("a URL ") + unclean_url,
                  "Leave it out. --token-env NAME takes a token from the environment.");
    }
  }
}

// Goes on after a path that fails, so that one run names them all. Returns whether none did.
template <class Take> bool scan_each(const Arguments& arguments, Take take) {
  bool is_whole = true;
  for (const std::string& path : arguments.operands) {
    try {
      const auto revision = arguments.value("rev");
      take(path, is_url(path) ? scan_remote(remote_of(path, arguments), revision) : scan_path(path, revision));
    } catch (const Error& error) {
      print_error(error_at(path, error));
      is_whole = false;
    }
  }
  return is_whole;
}

Exit run(const Arguments& arguments) {
  Printer printer(arguments);
  check_urls(arguments);
  const auto board = arguments.value("board");
  const auto subject = arguments.value("subject");
  if (subject && (!board || arguments.operands.size() > 1)) {
    refuse_usage("scan", "--subject needs --board, and a single PATH");
  }
  if (!board) {
    const Models models = default_models();
    const auto print = [&](const std::string& path, const Scan& scan) { printer.print(path, scan, models); };
    return scan_each(arguments, print) ? printer.status() : Exit::error;
  }

  Recorder recorder(arguments, *board);
  const auto add = [&](const std::string& path, const Scan& scan) {
    recorder.add({path, scan, subject.value_or(scan.name)});
  };
  if (!scan_each(arguments, add)) {
    std::cerr << "merit: nothing was recorded\n";
    return Exit::error;
  }
  for (const auto& [path, scan, slug] : recorder.commit()) {
    printer.print(path, scan, recorder.models(), "\nRecorded as " + printable(quote(slug)) + ".\n");
  }
  return printer.status();
}

const Registration registration({
    .name = "scan",
    .operands = "PATH...",
    .summary = "Score how ready repositories are for coding agents.",
    .details = "PATH is a working tree, a bare repository, a plain folder, or a URL for git to clone. Nothing in\n"
               "it is run, and no link is followed out of it. Only --board needs a server.\n",
    .examples = "  merit scan .\n"
                "  merit scan --rev v1.2.0 --min-score 70 .\n"
                "  merit scan https://example.org/acme/rocket.git\n"
                "  merit scan --json ~/code/*/\n"
                "  merit scan --board repos --subject acme/rocket -d rankings rocket.git\n",
    .options = {{"rev", "REV", "scan this commit, without a checkout"},
                {"min-score", "N", "exit with status 1 if a score is below N"},
                {"json", nullptr, "print one JSON object a line"},
                {"token-env", "NAME", "the environment variable that holds a token for the URLs"},
                {"timeout", "SECONDS", "give up a clone after so long (default: 600)"},
                {"board", "BOARD", "record the scans on this board, all or none, and score them by its formula"},
                {"subject", "SLUG",
                 "the subject to record, added if it is new (default: the remote's path, such as acme/rocket, or else "
                 "the folder's name)"}},
    .connects = true,
    .run = run,
});

} // namespace
} // namespace merit::cli
