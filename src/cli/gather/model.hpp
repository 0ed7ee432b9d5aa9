// What is said to a language model, and what its replies mean, in OpenAI's chat protocol or Anthropic's.
#pragma once

#include <cstdint>
#include <set>

#include "cli/gather/config.hpp"
#include "cli/gather/http_client.hpp"

namespace merit::cli::gather {

struct Prompt {
  std::string instructions;
  std::string schema; // of the answer: an object whose keys are all required
  // Shown after the instructions. It can change without changing the name, as can the schema's lists of subjects.
  std::string subjects{};
  // What else decides the answers: it goes into the name in place of the schema.
  std::string version;
};

struct ModelReply {
  enum class Kind {
    answer,
    bad_answer, // paid for, and of no use
    rejected,   // the input may be the cause, or our settings
    lost,       // the same, or chance
    busy,
    our_fault,
  };

  Kind kind;
  std::string text;       // the answer's JSON, or else what went wrong
  const char* fault = ""; // as the table bad_answers has it
  const char* hint = "";  // for when our settings turn out to be the cause
  std::int64_t input_tokens = 0;
  std::int64_t output_tokens = 0;
};

class Model {
public:
  // From the settings' "model".
  Model(const Setting& settings, const Prompt& prompt);

  // The input is JSON. It goes in a message of its own, apart from the instructions.
  [[nodiscard]] HttpRequest request(const std::string& input) const;
  // An answer has the schema's keys and no others. Their values are for the database to check.
  [[nodiscard]] ModelReply read(const HttpReply& reply) const;

  std::string name; // the model's, and a digest of the prompt
  std::string url;
  std::string instructions;
  std::size_t parallel = 0;
  std::int64_t max_characters = 0;
  std::chrono::duration<double> longest_wait{};

private:
  bool is_anthropic_ = false;
  HttpRequest blank_;
  std::set<std::string> answer_keys_;
};

} // namespace merit::cli::gather
