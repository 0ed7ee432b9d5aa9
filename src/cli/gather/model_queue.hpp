// Has a model answer a queue of a board's rows, paying once for each.
#pragma once

#include "cli/gather/model.hpp"
#include "cli/gather/run.hpp"

namespace merit::cli::gather {

// Those of every run, with --max-calls, --retry and --prompt, and then a command's own.
Options model_options(const Options& own = {});

struct ModelQueue {
  std::string done;   // for the summary, such as "posts classified"
  std::string sample; // a harmless input: if that fails too, no row is to blame
  // The ids of the rows that wait, in order.
  std::function<Result()> list;
  // One of them, unless it no longer waits: its name for messages, and the model's input.
  std::function<Result(const std::string& id)> read;
  // The database refuses an answer that is not valid.
  std::function<void(const std::string& id, const std::string& answer)> store;
};

// Returns how many still wait, not counting those set aside. If our network, key or settings fail, it stores what is
// paid for, prints the summary and throws.
std::int64_t work_through(const ModelQueue& queue, const Model& model, Run& run, const Arguments& arguments);

} // namespace merit::cli::gather
