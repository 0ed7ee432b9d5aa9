// merit key
#include <iostream>

#include "base/comma_list.hpp"
#include "cli/connect.hpp"
#include "cli/terminal.hpp"

namespace merit::cli {
namespace {

void add(Connection& connection, const Board& board, const Arguments& arguments) {
  std::string call = "SELECT " + board.schema + ".add_key($1";
  Connection::Parameters parameters{arguments.operands[2]};
  if (arguments.has("scope")) {
    parameters.emplace_back(comma_list(arguments.values("scope")));
    call += ", scopes => regexp_split_to_array($2, ', *')";
  }
  if (arguments.number("quota", 1, 1e9)) {
    parameters.push_back(arguments.value("quota"));
    call += ", daily_quota => $" + std::to_string(parameters.size());
  }
  // A key that could not be printed is not stored.
  connection.query("BEGIN");
  if (std::cout << connection.query(call + ")", parameters)[0].text(0) << '\n' << std::flush) {
    connection.query("COMMIT");
  }
}

void list(Connection& connection, const Board& board) {
  Table table({{"Agent"}, {"Scopes"}, {"Today", Table::Align::right}, {"Quota", Table::Align::right}});
  for (const Row key :
       connection.query("SELECT agent, array_to_string(scopes, ', '), "
                        "CASE WHEN used_on = (now() AT TIME ZONE 'UTC')::date THEN uses ELSE 0 END, daily_quota FROM " +
                        board.schema + ".keys WHERE revoked_at IS NULL ORDER BY agent")) {
    table.add({key.text(0), key.text(1), key.text(2), key.text(3)});
  }
  table.print(std::cout);
}

Exit run(const Arguments& arguments) {
  const std::string& action = arguments.operands[0];
  if (action != "add" && action != "revoke" && action != "list") {
    refuse_usage("key", "the action is add, revoke or list, and not " + quote(action));
  }
  if ((action == "list") != (arguments.operands.size() == 2)) {
    refuse_usage("key", action == "list" ? "list takes no AGENT" : "AGENT is missing");
  }
  if (action != "add" && (arguments.has("scope") || arguments.has("quota"))) {
    refuse_usage("key", "--scope and --quota are for add");
  }

  Connection connection = connect(arguments);
  const Board board = connection.board(arguments.operands[1]);
  if (connection.query("SELECT to_regprocedure($1)", {board.schema + ".revoke_key(text)"})[0].is_null(0)) {
    throw Error(sqlstate::wrong_object, "board " + quote(arguments.operands[1]) + " has no keys",
                "Its method, " + board.method + ", takes no reports from agents.");
  }
  if (action == "add") {
    add(connection, board, arguments);
  } else if (action == "revoke") {
    connection.query("SELECT " + board.schema + ".revoke_key($1)", {arguments.operands[2]});
  } else {
    list(connection, board);
  }
  return Exit::success;
}

const Registration registration({
    .name = "key",
    .operands = "add|revoke|list BOARD [AGENT]",
    .summary = "Give an agent a key for \"merit serve\" or \"merit route\", or end it.",
    .details = "It needs the level curate. A key is printed once, and only its hash is stored. An agent has one\n"
               "key at a time. Benchmark runs are taken on trust, so give that scope only to agents of your own.\n",
    .examples = "  merit key add apis scout\n"
                "  merit key add --scope report,benchmark --quota 50000 apis nightly\n"
                "  merit key revoke apis scout\n",
    .options = {{"scope", "NAME", "report (telemetry and votes; the default), benchmark or route", true},
                {"quota", "N", "requests a day (default: 10000)"}},
    .connects = true,
    .run = run,
});

} // namespace
} // namespace merit::cli
