// merit classify
#include "cli/embedded.hpp"
#include "cli/fixed.hpp"
#include "cli/gather/model_queue.hpp"

namespace merit::cli::gather {
namespace {

std::string listed_subjects(Run& run) {
  std::string lines;
  for (const Row subject :
       run.connection.query("SELECT json_build_object('slug', slug, 'name', name, 'category', category) FROM " +
                            run.board.schema + ".subjects_at(statement_timestamp(), NULL) ORDER BY slug")) {
    lines += subject.text(0) + '\n';
  }
  if (lines.empty()) {
    throw Error(sqlstate::not_ready, "the board has no subjects for a post to mention",
                "Name them in the settings file, and run \"merit collect\".");
  }
  return "\nThe subjects:\n" + lines;
}

// The subjects are left out of the classifier's name. Otherwise each new one would undo its verification.
Prompt prompt_of(Run& run) {
  const Result schema =
      run.connection.query("SELECT whole, whole #- '{properties, mentions, items, properties, subject}' "
                           "FROM " +
                           run.board.schema + ".classification_schema() AS whole");
  return {.instructions = std::string(embedded("src/methods/agent_pulse/cli/classify.txt")),
          .schema = schema[0].text(0),
          .subjects = listed_subjects(run),
          .version = schema[0].text(1)};
}

ModelQueue posts_for(const Model& model, Run& run, const std::string& scope) {
  const std::string posts = run.board.schema + ".posts_for($1, '" + scope + "')";
  // The newest first, since they weigh most.
  const auto list = [&, posts] {
    return run.connection.query("SELECT id FROM " + posts + " ORDER BY posted_at DESC, id", {model.name});
  };
  const auto read = [&, posts](const std::string& id) {
    return run.connection.prepared("SELECT 'post ' || source || ':' || post_id, json_build_object('source', source, "
                                   "'url', url, 'text', left(text, $3), 'is_shortened', length(text) > $3) FROM " +
                                       posts + " WHERE id = $2",
                                   {model.name, id, std::to_string(model.max_characters)});
  };
  // A post that was erased or retracted meanwhile gets no row.
  const auto store = [&](const std::string& id, const std::string& answer) {
    run.connection.prepared("SELECT " + run.board.schema +
                                ".ingest($3::jsonb || jsonb_build_object('source', source, 'id', post_id, "
                                "'classifier', $1::text)) FROM " +
                                run.board.schema + ".readable_posts WHERE id = $2",
                            {model.name, id, answer});
  };
  // It judges a subject, so that its answer is as long as a real one.
  const Result sample = run.connection.query(
      "SELECT json_build_object('source', 'github', 'url', NULL, 'text', min(name) || ' answers quickly.', "
      "'is_shortened', FALSE) FROM " +
      run.board.schema + ".subjects_at(statement_timestamp(), NULL)");
  return {.done = "posts classified", .sample = sample[0].text(0), .list = list, .read = read, .store = store};
}

// A verdict that repeats the classifier's last is not logged again.
void log_verdict(const Model& model, Run& run) {
  const std::string& board = run.board.schema;
  run.connection.query("BEGIN");
  run.connection.query("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", {"merit " + board + " verdict"});
  run.connection.query("SELECT " + board + ".verify_classifier($1)", {model.name});
  const Result latest = run.connection.query(
      "SELECT (reports, agreed, extra, missed, passed), passed, f1, reports, params ->> 'verification_f1', "
      "params ->> 'verification_reports' FROM " +
          board + ".verifications, " + board + ".formula WHERE classifier = $1 ORDER BY verifications.id DESC LIMIT 2",
      {model.name});
  const Row verdict = latest[0];
  run.connection.query(latest.rows() == 2 && latest[1].text(0) == verdict.text(0) ? "ROLLBACK" : "COMMIT");

  const std::string found = "F1 is " + fixed(verdict.number(2).value_or(0), 3) + " over " + verdict.text(3) + " posts";
  if (verdict.is_true(1)) {
    run.progress.show("");
    std::cout << Text("Verified:", Style::green) << ' ' << found << ".\n";
  } else {
    run.fail("not verified: " + found + ", and a pass needs " + verdict.text(4) + " over " + verdict.text(5));
  }
}

void verify(const Model& model, Run& run, const Arguments& arguments) {
  const std::string& board = run.board.schema;
  const auto any = [&](const std::string& rows, const Connection::Parameters& parameters) {
    return run.connection.query("SELECT FROM " + rows + " LIMIT 1", parameters).rows() > 0;
  };
  if (!any(board + ".readable_posts WHERE is_reference", {})) {
    throw Error(sqlstate::not_ready, "no post has both a text and reference labels", "Make some with \"merit label\".");
  }
  const std::int64_t left = work_through(posts_for(model, run, "reference"), model, run, arguments);
  if (run.is_dry) {
    return;
  }
  if (left > 0 || any(board + ".posts_for($1, 'reference') WHERE id NOT IN (SELECT row_id FROM " + board +
                          ".set_aside WHERE asked = $1)",
                      {model.name})) {
    run.fail("no verdict yet, since some reference posts are still waiting or are with another run");
  } else if (!any(board + ".compare_labels($1)", {model.name})) {
    run.fail("no verdict, since every reference post is set aside");
  } else {
    log_verdict(model, run);
  }
}

Exit classify(const Arguments& arguments) {
  if (arguments.has("verify") && arguments.has("all")) {
    refuse_usage("classify", "give --verify or --all, and not both");
  }
  Run run(arguments, "agent_pulse");
  const Model model(run.config["model"], prompt_of(run));
  if (arguments.has("prompt")) {
    std::cout << model.instructions;
    return Exit::success;
  }
  std::cout << "Classifier: " << Text(model.name, Style::bold) << '\n';
  if (arguments.has("verify")) {
    verify(model, run, arguments);
    return run.finish();
  }
  if (!run.connection
           .query("SELECT $1 IN (SELECT * FROM " + run.board.schema + ".verified_classifiers())", {model.name})[0]
           .is_true(0)) {
    run.warn("this classifier is not verified, so its answers give no ranks yet: see --verify");
  }
  work_through(posts_for(model, run, arguments.has("all") ? "all" : "new"), model, run, arguments);
  return run.finish();
}

const Registration registration({
    .name = "classify",
    .operands = "BOARD",
    .summary = "Have a model label an AgentPulse board's waiting posts.",
    .details = "It needs the level curate. A post waits until this classifier or a verified one has labelled it. One\n"
               "that the model cannot label is set aside. The settings file names the model:\n\n"
               "  {\"model\": {\"protocol\": \"openai\", \"name\": \"MODEL\", \"key_env\": \"MODEL_KEY\"}}\n\n"
               "The protocol is openai or anthropic. For a local server, add \"url\": \"http://localhost:8080/v1\".\n",
    .examples = "  merit classify --config merit.json pulse\n"
                "  merit classify --config merit.json --verify pulse\n",
    .options = model_options({{"verify", nullptr, "label the posts of \"merit label\", and log how well the two agree"},
                              {"all", nullptr, "also take the posts that another verified classifier has labelled"}}),
    .connects = true,
    .run = classify,
});

} // namespace
} // namespace merit::cli::gather
