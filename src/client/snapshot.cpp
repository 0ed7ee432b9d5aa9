#include "client/snapshot.hpp"

#include "base/comma_list.hpp"

namespace merit::client {

Snapshot::Snapshot(Connection&& opened, const std::string& board_name)
    : owned_(std::make_unique<Connection>(std::move(opened))), connection(*owned_),
      board(connection.board(board_name)) {
  begin();
}

Snapshot::Snapshot(Connection& borrowed, const std::string& board_name)
    : connection(borrowed), board(connection.board(board_name)) {
  begin();
}

Snapshot::~Snapshot() {
  try {
    if (!owned_) {
      connection.query("ROLLBACK");
    }
  } catch (const Error&) { // NOLINT(bugprone-empty-catch): a lost connection says so at its next use
  }
}

void Snapshot::begin() {
  connection.send(R"(
      BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
      SET LOCAL search_path = pg_catalog, pg_temp;
      SET LOCAL timezone = 'UTC';
      SET LOCAL datestyle = 'ISO, MDY';
      SET LOCAL intervalstyle = 'postgres';
      SET LOCAL extra_float_digits = 1;
      SET LOCAL bytea_output = 'hex';
      SET LOCAL jit = off)");
  connection.finish();
  // Unlike now(), this is later than everything that the snapshot holds.
  taken_at = connection.query("SELECT clock_timestamp()")[0].text(0);
}

std::vector<Relation> Snapshot::logs() {
  return describe("SELECT name, listed.* FROM " + qualified("logs") + ", unnest(columns) WITH ORDINALITY AS listed");
}

std::vector<Relation> Snapshot::views() {
  return describe(R"(
      SELECT relname, attname, attnum
      FROM pg_class
      INNER JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped
      INNER JOIN )" +
                  qualified("access") + R"( ON object = relname AND column_name IN ('', attname) AND level = 'read'
      WHERE relnamespace = $1::regnamespace AND NOT is_internal AND (
          relkind = 'v' OR relname = 'subjects' AND attname IN ('id', 'slug', 'name', 'category', 'recorded_at')))");
}

// The query gives the names of a relation and a column, and the column's place.
std::vector<Relation> Snapshot::describe(const std::string& columns) {
  const Result found = connection.query("WITH wanted (relation, name, place) AS (" + columns + R"()
      SELECT relname, attname, typname, typcategory = 'N'
      FROM wanted
      INNER JOIN pg_class ON relnamespace = $1::regnamespace AND relname = wanted.relation
      INNER JOIN pg_attribute ON attrelid = pg_class.oid AND attname = wanted.name
      INNER JOIN pg_type ON pg_type.oid = atttypid
      ORDER BY relname, place)",
                                        {board.schema});
  std::vector<Relation> relations;
  for (const Row row : found) {
    if (relations.empty() || relations.back().name != row.text(0)) {
      relations.push_back({row.text(0), {}});
    }
    relations.back().columns.push_back({row.text(1), row.text(2), row.is_true(3)});
  }
  return relations;
}

std::string Snapshot::qualified(std::string_view name) const {
  return board.schema + '.' + connection.identifier(name);
}

std::string Snapshot::select_all(const Relation& relation) const {
  const auto quoted = [&](const Column& column) { return connection.identifier(column.name); };
  return "SELECT " + comma_list(relation.columns, quoted) + " FROM " + qualified(relation.name);
}

} // namespace merit::client
