// Reading a whole board at one instant, as the level read sees it, whatever more the role may see.
#pragma once

#include "client/connection.hpp"

namespace merit::client {

struct Column {
  std::string name;
  std::string type; // as in pg_type
  bool is_number;
};

struct Relation {
  std::string name;
  std::vector<Column> columns;
};

// A read-only transaction, in which values are printed as publications hash them.
class Snapshot {
  std::unique_ptr<Connection> owned_;

public:
  Snapshot(Connection&& opened, const std::string& board_name);
  // The connection is idle again when the snapshot is gone.
  Snapshot(Connection& borrowed, const std::string& board_name);
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot();

  // With their sealed columns, the id first.
  std::vector<Relation> logs();
  // Those that are meant for people, and the subjects with their display names.
  std::vector<Relation> views();

  // A member of the board, for use in SQL text.
  [[nodiscard]] std::string qualified(std::string_view name) const;
  // SELECT columns FROM relation
  [[nodiscard]] std::string select_all(const Relation& relation) const;

  Connection& connection;
  Board board;
  std::string taken_at;

private:
  void begin();
  std::vector<Relation> describe(const std::string& columns);
};

} // namespace merit::client
