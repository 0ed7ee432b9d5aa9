// merit judge
#include "cli/embedded.hpp"
#include "cli/gather/model_queue.hpp"

namespace merit::cli::gather {
namespace {

// Anthropic's structured output takes no minimum or maximum.
constexpr const char* score_schema = R"({"type": "object", "additionalProperties": false, "required": ["score"],
  "properties": {"score": {"type": "integer", "enum": [1, 2, 3, 4, 5]}}})";

Exit judge(const Arguments& arguments) {
  Run run(arguments, "agent_pick");
  const std::string& board = run.board.schema;
  const Result rubric = run.connection.query(
      "SELECT max(version), string_agg(score || ': ' || meaning || chr(10), '' ORDER BY score DESC) FROM " + board +
      ".rubric");
  const std::string version = rubric[0].text(0);
  const Model model(run.config["model"],
                    {.instructions = std::string(embedded("src/methods/agent_pick/cli/judge.txt")) + rubric[0].text(1),
                     .schema = score_schema,
                     .version = version});
  if (arguments.has("prompt")) {
    std::cout << model.instructions;
    return Exit::success;
  }
  std::cout << "Judge: " << Text(model.name, Style::bold) << '\n';

  // A response goes by the id of its first run, since its hash would outlive an erasure.
  const std::string hash = "(SELECT hash FROM " + board + ".benchmark_runs WHERE id = $1)";
  const auto list = [&] {
    return run.connection.query("SELECT (SELECT min(id) FROM " + board +
                                ".benchmark_runs AS run WHERE run.hash = unjudged.hash) FROM " + board + ".unjudged");
  };
  const auto read = [&](const std::string& id) {
    return run.connection.prepared("SELECT 'the response of run ' || $1::bigint, json_build_object('query', query, "
                                   "'response', left(response, $2), 'is_shortened', length(response) > $2) FROM " +
                                       board + ".unjudged WHERE hash = " + hash,
                                   {id, std::to_string(model.max_characters)});
  };
  const auto store = [&](const std::string& id, const std::string& answer) {
    try {
      const Result stored =
          run.connection.prepared("SELECT " + board + ".judge(" + hash + ", ($2::jsonb -> 'score')::float8) WHERE " +
                                      "(SELECT max(version) FROM " + board + ".rubric) = $3",
                                  {id, answer, version});
      if (stored.rows() == 0) {
        throw Error(sqlstate::not_ready, "the rubric was revised during this run", "Run this again.");
      }
    } catch (const Error& error) {
      // A judge that works through SQL may have come first.
      if (error.code() != sqlstate::duplicate) {
        throw;
      }
    }
  };
  work_through({.done = "responses judged",
                .sample = R"({"query": "How many days has a week?", "response": "Seven.", "is_shortened": false})",
                .list = list,
                .read = read,
                .store = store},
               model, run, arguments);
  return run.finish();
}

const Registration registration({
    .name = "judge",
    .operands = "BOARD",
    .summary = "Have a model score an AgentPick board's benchmark responses.",
    .details = "It needs the level curate. The model gets the rubric, a query and a response, and is not told whose\n"
               "response it is. One that it cannot score is set aside. The settings file names the model:\n\n"
               "  {\"model\": {\"protocol\": \"openai\", \"name\": \"MODEL\", \"key_env\": \"MODEL_KEY\"}}\n\n"
               "The protocol is openai or anthropic. For a local server, add \"url\": \"http://localhost:8080/v1\".\n",
    .examples = "  merit judge --config merit.json apis\n"
                "  merit judge --config merit.json --retry --max-calls 50 apis\n",
    .options = model_options(),
    .connects = true,
    .run = judge,
});

} // namespace
} // namespace merit::cli::gather
