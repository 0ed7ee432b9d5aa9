// What a method gives "merit collect": the feeds that the settings name. One file under its cli/ folder registers it:
//
//   const Collector collector("method", {"key of a subject"}, list_feeds);
#pragma once

#include <span>

#include "cli/gather/run.hpp"

namespace merit::cli::gather {

// Where a feed stands. Times are seconds since 1970.
struct Position {
  std::int64_t from = 0;
  std::int64_t until = 0;
  std::string etag{};
};

struct Entry {
  std::string label; // for a message, if the board refuses it
  std::map<std::string, std::string> fields;
};

// An array with an object of texts for each.
std::string json_of(std::span<const Entry> entries);

// How a method stores entries. The statement takes json_of them and then the parameters, and counts the new ones.
struct Intake {
  std::string noun; // for the summary, such as "posts"
  std::string statement;
  Connection::Parameters parameters{};
};

// One run's turn at a feed, which no other run has meanwhile.
class Reading {
public:
  // A feed that is new starts `days` ago. So does one that is read `again`, unless it first started earlier.
  Reading(Run& of_run, std::string name, double days, bool again);

  // Stores the entries and the position, in one transaction. An entry that the board refuses is named and left out.
  void commit(const Intake& intake, std::span<const Entry> entries);
  // The position alone, or with what `write` stores.
  void commit(const std::function<void()>& write = [] {});

  Run& run;
  std::int64_t now = 0; // by the server's clock
  bool is_again;
  Position position;
  std::string title; // of the line of progress

private:
  std::int64_t store(const Intake& intake, std::span<const Entry> entries);

  std::string name_;
  std::int64_t added_ = 0;
};

struct Feed {
  std::string name;  // in the table feeds. It holds every setting whose change calls for a fresh start
  std::string label; // for messages
  std::function<void(Reading&)> read;
};

// It checks every setting, and sends nothing.
using ListFeeds = std::vector<Feed> (*)(Run& run, const std::vector<Subject>& subjects);

struct Collector {
  Collector(const std::string& method, std::vector<std::string> keys, ListFeeds list)
      : evidence_keys(std::move(keys)), list_feeds(list) {
    all()[method] = this;
  }
  static std::map<std::string, const Collector*>& all();

  std::vector<std::string> evidence_keys;
  ListFeeds list_feeds;
};

} // namespace merit::cli::gather
