// What every command that gathers evidence has: a board, the settings, and a count of what it did.
#pragma once

#include "cli/connect.hpp"
#include "cli/gather/config.hpp"
#include "cli/progress.hpp"

namespace merit::cli::gather {

// --config, --dry-run and --encoding, and then a command's own.
Options run_options(const Options& own = {});

// Reads --config, and refuses keys that no command knows.
Setting read_config(const Arguments& arguments);

void require_method(const Board& board, const std::string& name, std::string_view method);

struct Subject {
  std::string slug; // as the file spells it, which may be an alias
  Setting settings;
};

class Run {
public:
  // The board is the first operand. It must have the method, if one is named.
  explicit Run(const Arguments& arguments, std::string_view method = "");

  // Gives `take` those of the file, less the retired and those whose evidence is all under other keys than
  // `evidence_keys`. One that the board lacks is added if it has a name, and otherwise refused. A dry run adds none,
  // and lists them all the same. `take` sees them on the board; if it throws, none is added.
  void subjects(const std::vector<std::string>& evidence_keys,
                const std::function<void(const std::vector<Subject>&)>& take);

  // A lock on one piece of this board's work, held until it is released or the connection ends. False if another
  // run has it.
  bool claim(const std::string& work);
  void release(const std::string& work);

  // Adds to a line of the summary. Lines keep the order in which they were first counted, even as 0.
  void count(const std::string& what, std::int64_t more = 1);
  // The run goes on, and ends with status 1.
  void fail(const std::string& message);
  void warn(const std::string& message);
  // Prints the summary.
  Exit finish();

  Setting config;
  Connection connection;
  Board board;
  bool is_dry;
  Progress progress;

private:
  std::vector<std::pair<std::string, std::int64_t>> counts_;
  bool has_failed_ = false;
};

} // namespace merit::cli::gather
