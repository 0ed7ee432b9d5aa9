// merit route
#include <sstream>

#include "base/comma_list.hpp"
#include "cli/gather/run.hpp"
#include "cli/serve/answers.hpp"
#include "cli/serve/startup.hpp"
#include "methods/agent_pick/cli/route/router.hpp"

namespace merit::cli::apis {
namespace {

using namespace serve;

// The connection's role may be greater, but the router calls nothing that this level lacks.
std::string schema_to_route(Login& login, const std::string& name, bool is_dry) {
  Connection connection = first_connection(login);
  const Board board = connection.board(name);
  gather::require_method(board, name, "agent_pick");
  if (!is_dry && !connection
                      .query("SELECT has_function_privilege($1, 'EXECUTE')",
                             {board.schema + ".log_live_trace(text, float8, integer, integer, float8)"})[0]
                      .is_true(0)) {
    throw Error(sqlstate::forbidden, "this role may not log traces",
                "Give it the level route, with merit.grant_access.");
  }
  return board.schema;
}

void print_order(const Roster& roster) {
  Table table({{"Category"}, {"APIs, in the order in which they are tried"}});
  const auto lists = roster.lists();
  for (const auto& [category, entries] : lists->by_category) {
    table.add({quote(category), comma_list(entries, &Roster::Entry::slug)});
  }
  table.print(std::cout);
}

std::chrono::milliseconds longest_attempt(const Roster& roster) {
  std::chrono::milliseconds longest{};
  for (const Upstream& upstream : roster.upstreams()) {
    longest = std::max(longest, upstream.api.timeout);
  }
  return longest + Caller::network_test_time;
}

Response metrics(const Listener& listener, const Router& router) {
  std::ostringstream text;
  for (const auto& [name, what, value] : router.counts()) {
    text << "# HELP " << name << " The " << what << ".\n# TYPE " << name << " counter\n"
         << name << ' ' << value << '\n';
  }
  return respond(200, "text/plain; version=0.0.4", listener.metrics() + text.str());
}

void handle(const Request& request, const Reply& reply, const Listener& listener, const Roster& roster,
            Router& router) {
  const bool is_read = request.method == "GET" || request.method == "HEAD";
  if (request.method == "POST" && request.target == "/route") {
    router.route(order_of(request), reply);
  } else if (is_read && request.target == "/metrics") {
    reply(metrics(listener, router));
  } else if (is_read && request.target == "/healthz") {
    reply(roster.is_current() ? respond(200, json_type, R"({"status":"ok"})")
                              : refusal(503, "the database is not available", "Try again shortly."));
  } else {
    throw Error(not_found, "nothing is served for " + quote(request.method + ' ' + request.target),
                R"(POST {"query": "..."} to /route, with a "subject" or a "category".)");
  }
}

Exit run(const Arguments& arguments) {
  const gather::Setting config = gather::read_config(arguments);
  const gather::Setting settings = config["router"];
  settings.allow_only({"attempts", "daily_bad_calls", "rank_seconds"});
  Listener::Options sockets = listening(arguments, "route", "127.0.0.1:8081");
  Router::Options options{login_of(arguments), "", sockets.max_connections,
                          static_cast<std::size_t>(settings["attempts"].number(1, 10, 3)),
                          static_cast<std::int64_t>(settings["daily_bad_calls"].number(1, 1e9, 100))};
  options.schema = schema_to_route(options.login, arguments.operands[0], arguments.has("dry-run"));
  Roster roster(config, options.login, options.schema);
  if (arguments.has("dry-run")) {
    print_order(roster);
    return Exit::success;
  }

  make_room_for_files(2 * sockets.max_connections);
  sockets.answer_time += longest_attempt(roster) * static_cast<int>(options.attempts);
  Listener listener(sockets);
  Router router(options, roster);
  std::cout << "Routing at " << listener.url() << '\n' << std::flush;
  {
    Progress progress;
    const std::jthread following =
        roster.follow([&] { progress.show(std::to_string(router.counts().front().value) + " calls so far"); });
    listener.run([&](const Request& request, const Reply& reply) {
      if (const auto fault = fault_of([&] { handle(request, reply, listener, roster, router); })) {
        reply(refusal(*fault));
      }
    });
  }
  Table summary({{"", Table::Align::right}, {""}});
  for (const Router::Count& count : router.counts()) {
    summary.add({std::to_string(count.value), count.what});
  }
  summary.print(std::cout);
  return Exit::success;
}

const Registration registration({
    .name = "route",
    .operands = "BOARD",
    .summary = "Forward agents' calls to the best API, and log how each went.",
    .details = "For a board of the method agent_pick, with the file that \"merit benchmark\" reads. It needs the\n"
               "level route, and uses no more. An agent needs a key from \"merit key add --scope route\". It posts\n"
               "{\"query\": \"...\"} to /route, with a \"subject\" or a \"category\". The router speaks plain HTTP:\n"
               "put your own TLS proxy in front. A dry run prints the order in which it would try the APIs.\n",
    .examples = "  merit route --config apis.json apis\n"
                "  merit route --config apis.json -U router --listen 127.0.0.1:9000 apis\n",
    .options = gather::run_options({{"listen", "ADDRESS:PORT", "where to listen (default: 127.0.0.1:8081)"},
                                    max_connections_option,
                                    idle_timeout_option,
                                    request_timeout_option}),
    .connects = true,
    .run = run,
});

} // namespace
} // namespace merit::cli::apis
