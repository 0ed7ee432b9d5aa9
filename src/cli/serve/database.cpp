#include "cli/serve/database.hpp"

#include <mutex>

#include "base/comma_list.hpp"
#include "cli/serve/answers.hpp"
#include "cli/terminal.hpp"

namespace merit::cli::serve {
namespace {

using namespace client;

std::string is_public(const std::string& schema_literal) {
  return "has_schema_privilege('public', " + schema_literal +
         ", 'USAGE') AND has_table_privilege('public', format('%I.leaderboard', " + schema_literal + "), 'SELECT')";
}

std::vector<std::string> public_boards(Connection& connection) {
  connection.require_extension();
  std::vector<std::string> names;
  for (const Row board : connection.query(R"(
      SELECT name FROM merit.boards
      INNER JOIN pg_namespace ON nspname = name
      INNER JOIN pg_class ON relnamespace = pg_namespace.oid AND relname = 'leaderboard'
      WHERE has_schema_privilege('public', name, 'USAGE') AND has_table_privilege('public', pg_class.oid, 'SELECT'))")) {
    names.push_back(board.text(0));
  }
  if (names.empty()) {
    throw Error(sqlstate::not_ready, "no board is named, and PUBLIC may read none",
                "Name the boards, or open one with merit.grant_access('BOARD', 'read', 'public').");
  }
  return names;
}

Field::Type type_of(const std::string& sql_type) {
  return sql_type == "text" ? Field::Type::string : sql_type == "boolean" ? Field::Type::boolean : Field::Type::number;
}

// `declared` is a row of read_endpoints' query.
Endpoint describe(Connection& connection, const ServedBoard& board, const Row& declared) {
  Endpoint endpoint{{}, std::nullopt, declared.text(4), declared.text(5), ""};
  if (!declared.is_null(2)) {
    endpoint.scope = declared.text(2);
  }
  std::vector<std::string> columns{"key_hash text"};
  std::vector<std::string> arguments;
  for (const Row argument : connection.query(R"(
      SELECT name, format_type(type, NULL), place <= pronargs - pronargdefaults, pg_get_function_arg_default(oid, place::int)
      FROM pg_proc, unnest(proargnames, proargtypes::oid[]) WITH ORDINALITY AS argument (name, type, place)
      WHERE oid = $1 AND name <> ALL ($2) ORDER BY place)",
                                             {declared.text(1), declared.text(3)})) {
    const std::string name = argument.text(0);
    const std::string column = connection.identifier(name);
    std::string value = column + "::" + argument.text(1);
    if (name == "agent") {
      value = board.schema + ".use_key(decode(key_hash, 'hex'), " + declared.text(6) + ')';
    } else if (name != "ip" && name != "user_agent") {
      endpoint.fields.push_back({name, type_of(argument.text(1)), argument.is_true(2)});
    }
    // As text, since an error while the JSON is read would quote the addresses around it.
    columns.push_back(column + " text");
    arguments.push_back(column + " => " +
                        (argument.is_true(2) ? value : "coalesce(" + value + ", " + argument.text(3) + ')'));
  }
  endpoint.statement = "SELECT " + declared.text(7) + '(' + comma_list(arguments) +
                       ") FROM json_to_recordset(current_setting('" + rows_setting + "')::json) AS sent (" +
                       comma_list(columns) + ") WHERE " + board.is_allowed;
  return endpoint;
}

// Only what the level submit may call, whatever more the role may, and nothing that names an agent without a key.
void read_endpoints(Connection& connection, ServedBoard& board) {
  const std::string query = R"(
      SELECT name, oid, scope, withheld, obj_description(oid, 'pg_proc'), if_duplicate, quote_literal(scope),
          format('%s.%I', pronamespace::regnamespace, proname), has_function_privilege(oid, 'EXECUTE')
      FROM pg_proc, )" + board.schema +
                            R"(.endpoints()
      WHERE oid = to_regprocedure($1::text || '.' || intake)
          AND oid IN (SELECT routine FROM merit.level_privileges($1::regnamespace, 'submit'))
          AND (scope IS NOT NULL) = ('agent' = ANY (proargnames)))";
  for (const Row declared : connection.query(query, {board.schema})) {
    if (declared.is_true(8)) {
      board.endpoints[declared.text(0)] = describe(connection, board, declared);
    } else {
      print_warning("board " + quote(board.name) + " takes no " + declared.text(0) +
                    ": the role lacks the level submit");
    }
  }
}

// Only faults that are not the request's, which never quote an address or a key, and at most one a second.
void log_fault(const Error& error) {
  static std::mutex mutex;
  static std::chrono::steady_clock::time_point quiet_until;
  const std::lock_guard lock(mutex);
  if (const auto now = std::chrono::steady_clock::now(); status_of(error) >= 500 && now >= quiet_until) {
    quiet_until = now + std::chrono::seconds(1);
    const std::string_view message = error.what();
    print_warning(message.substr(0, message.find('\n')));
  }
}

} // namespace

std::optional<Error> fault_of(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const std::exception& thrown) {
    const auto* known = dynamic_cast<const Error*>(&thrown);
    const Error error = known != nullptr ? *known : Error(sqlstate::corrupted, thrown.what(), "");
    log_fault(error);
    return error;
  }
}

Catalog read_catalog(Connection& connection, const std::vector<std::string>& named) {
  connection.query("SET search_path = pg_catalog, pg_temp");
  connection.query("SET default_transaction_read_only = on");
  Catalog catalog;
  for (const std::string& name : named.empty() ? public_boards(connection) : named) {
    const std::string schema = connection.board(name).schema;
    const std::string literal = connection.query("SELECT quote_literal($1::text)", {name})[0].text(0);
    ServedBoard& board = catalog[name] = {name, schema, named.empty() ? is_public(literal) : "TRUE", {}};
    read_endpoints(connection, board);
  }
  return catalog;
}

Connection& Link::get() {
  if (!connection_ || !connection_->is_open()) {
    connection_.reset();
    Connection opened(login_, [](std::string_view) {});
    opened.send(std::string(R"(
        SET search_path = pg_catalog, pg_temp;
        SET timezone = 'UTC';
        SET datestyle = 'ISO, MDY';
        SET extra_float_digits = 1;
        SET jit = off;
        SET statement_timeout = '5s';
        SET default_transaction_isolation = 'read committed';
        SELECT set_config('synchronous_commit', 'on', FALSE) WHERE current_setting('synchronous_commit') = 'off';)") +
                (use_ == Use::reads ? "SET default_transaction_read_only = on" : ""));
    opened.finish();
    connection_ = std::move(opened);
  }
  return *connection_;
}

} // namespace merit::cli::serve
