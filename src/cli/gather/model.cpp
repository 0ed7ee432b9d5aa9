#include "cli/gather/model.hpp"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/slug.hpp"
#include "cli/sha256.hpp"

namespace merit::cli::gather {
namespace {

using Kind = ModelReply::Kind;
using OrderedJson = nlohmann::ordered_json;

constexpr std::size_t longest_reply = 4 << 20;
constexpr std::size_t digest_length = 10;
constexpr std::string_view body_end = "}]}";

// A model writes keys in the schema's order, which jsonb loses. It should name a subject before it scores it.
OrderedJson in_required_order(OrderedJson schema) {
  if (schema.contains("items")) {
    schema["items"] = in_required_order(schema["items"]);
  }
  if (schema.contains("properties")) {
    OrderedJson properties;
    for (const std::string key : schema["required"]) {
      properties[key] = in_required_order(schema["properties"][key]);
    }
    schema["properties"] = properties;
  }
  return schema;
}

std::int64_t whole_number(const Setting& setting, double least, double most, double otherwise) {
  const double number = setting.number(least, most, otherwise);
  if (number != std::floor(number)) {
    setting.refuse("must be a whole number", "Correct the file.");
  }
  return static_cast<std::int64_t>(number);
}

std::string options_in(const Setting& options) {
  for (const auto& [key, option] : options.members()) {
    if (key == "model" || key == "messages" || key == "system" || key == "stream") {
      option.refuse("cannot be set", "Remove it. To add to the instructions, use model.notes.");
    }
  }
  return options ? options.json().dump() : "{}";
}

// Servers leave out, or give as null, much that the specifications require.
const Json& at(const Json& value, const char* path) {
  static const Json absent;
  const Json::json_pointer pointer(path);
  return value.contains(pointer) ? value.at(pointer) : absent;
}

std::string text_at(const Json& value, const char* path) {
  const Json& found = at(value, path);
  return found.is_string() ? found.get<std::string>() : "";
}

std::int64_t tokens_at(const Json& value, std::initializer_list<const char*> paths) {
  std::int64_t sum = 0;
  for (const char* path : paths) {
    sum += at(value, path).is_number_unsigned() ? at(value, path).get<std::uint32_t>() : 0;
  }
  return sum;
}

ModelReply read_error(const HttpReply& reply, const Json& body) {
  const int status = reply.status;
  const std::string message = text_at(body, "/error/message");
  const std::string code = text_at(body, "/error/code") + ' ' + text_at(body, "/error/type");
  const std::string said =
      message.empty() ? reply.summary() : "status " + std::to_string(status) + ": " + message.substr(0, 400);
  const auto has = [](const std::string& text, const char* words) { return text.find(words) != std::string::npos; };

  if (status == 401) {
    // The message would show a part of the key.
    return {Kind::our_fault, "status 401: the key is missing or wrong", "",
            "Check the environment variable that model.key_env names."};
  }
  // OpenAI gives this the status of a rate limit, and Anthropic that of a bad request.
  if (status == 402 || has(code, "insufficient_quota") || message.starts_with("Your credit balance")) {
    return {Kind::our_fault, said, "", "The account's quota or credit is used up. Add to it, and run this again."};
  }
  if (status < 400 || status == 404 || status == 405) {
    return {Kind::our_fault, said, "",
            "Check model.name and model.protocol, and model.url, which as a rule ends in /v1."};
  }
  // No wait helps a request that is larger than a whole minute's allowance.
  if (status == 413 || message.starts_with("Request too large") || has(code, "context_") ||
      has(message, "prompt is too long") || has(message, "context length")) {
    return {Kind::rejected, said, "too long", "Give the model a larger context, or lower model.max_tokens."};
  }
  if (status == 429 || status == 503 || status == 529 || (status >= 500 && reply.retry_after())) {
    return {Kind::busy, said};
  }
  if (status >= 500 || status == 408) {
    return {Kind::lost, said, "no reply", "Run this again when the model's server is well."};
  }
  return {Kind::rejected, said, "refused",
          "Check the settings under \"model\". The model must have structured output."};
}

struct Message {
  std::string text;
  std::string stop_reason;
};

std::optional<Message> openai_message(const Json& body) {
  if (!at(body, "/choices/0/message").is_object()) {
    return std::nullopt;
  }
  const bool is_refusal = !text_at(body, "/choices/0/message/refusal").empty();
  return Message{text_at(body, "/choices/0/message/content"),
                 is_refusal ? "refusal" : text_at(body, "/choices/0/finish_reason")};
}

std::optional<Message> anthropic_message(const Json& body) {
  if (!at(body, "/content").is_array()) {
    return std::nullopt;
  }
  Message message{"", text_at(body, "/stop_reason")};
  // A block of thinking has no text.
  for (const Json& block : at(body, "/content")) {
    message.text += text_at(block, "/text");
  }
  return message;
}

ModelReply read_message(const Message& message, const std::set<std::string>& keys) {
  const std::string& stop = message.stop_reason;
  if (stop == "refusal" || stop == "content_filter") {
    return {Kind::bad_answer, "the model refused to answer", "refused", "Check model.notes, or try another model."};
  }
  if (stop == "length" || stop == "max_tokens" || stop == "model_context_window_exceeded") {
    return {Kind::bad_answer, "the answer was cut off at model.max_tokens, or at the end of the context", "cut off",
            "Raise model.max_tokens. A model's reasoning counts towards it."};
  }
  const Json answer = Json::parse(message.text, nullptr, /*allow_exceptions=*/false);
  const auto is_given = [&](const std::string& key) { return answer.contains(key) && !answer[key].is_null(); };
  if (answer.size() != keys.size() || !std::ranges::all_of(keys, is_given)) {
    return {Kind::bad_answer, "the answer does not follow the schema", "invalid",
            "The model and its server must have structured output in this protocol."};
  }
  return {Kind::answer, message.text};
}

} // namespace

Model::Model(const Setting& settings, const Prompt& prompt) {
  if (!settings) {
    settings.refuse("is missing",
                    R"(Add, say, "model": {"protocol": "openai", "name": "...", "key_env": "MODEL_KEY"}.)");
  }
  settings.allow_only({"protocol", "url", "name", "key_env", "parallel", "max_tokens", "max_characters",
                       "timeout_seconds", "longest_wait_seconds", "notes", "options"});
  const std::string protocol = settings["protocol"].text();
  if (protocol != "openai" && protocol != "anthropic") {
    settings["protocol"].refuse("must be \"openai\" or \"anthropic\"", "Most local servers speak OpenAI's.");
  }
  is_anthropic_ = protocol == "anthropic";
  if (!settings["url"] && !settings["key_env"]) {
    settings["key_env"].refuse("is missing", "Name the variable that holds the key, or give a local server's url.");
  }
  url = settings["url"].base_url("https://api." + protocol + ".com/v1") +
        (is_anthropic_ ? "/messages" : "/chat/completions");
  parallel = static_cast<std::size_t>(whole_number(settings["parallel"], 1, 256, 4));
  max_characters = whole_number(settings["max_characters"], 1, 2e6, 20'000);
  longest_wait = std::chrono::duration<double>(settings["longest_wait_seconds"].number(0, 86'400, 120));

  const std::string model = settings["name"].text();
  if (model.size() > 400 || has_control_character(model) || trim(model) != model) {
    settings["name"].refuse("must be one line of up to 400 bytes, with no space at either end", "Correct the file.");
  }
  const std::string options = options_in(settings["options"]);
  instructions = prompt.instructions + (settings["notes"] ? '\n' + settings["notes"].text() + '\n' : "");
  name = model + '/' + sha256(instructions + '\0' + prompt.version + '\0' + options).substr(0, digest_length);

  // A local server holds the answer to the schema, but does not show the model its descriptions.
  const OrderedJson schema = in_required_order(OrderedJson::parse(prompt.schema));
  instructions += prompt.subjects + "\nAnswer with one JSON object of this schema:\n" + schema.dump() + '\n';
  answer_keys_ = schema["required"].get<std::set<std::string>>();

  blank_ = {.method = "POST",
            .url = url,
            .headers = {{"Content-Type", "application/json"}},
            .timeout =
                std::chrono::milliseconds(std::lround(1000 * settings["timeout_seconds"].number(0.01, 86'400, 120))),
            .max_bytes = longest_reply};
  if (const auto key = settings["key_env"].secret()) {
    blank_.headers.emplace_back(is_anthropic_ ? "x-api-key" : "Authorization", (is_anthropic_ ? "" : "Bearer ") + *key);
  }

  // No temperature is sent: newer models refuse all but their own.
  const std::int64_t max_tokens = whole_number(settings["max_tokens"], 1, 1e6, 4096);
  OrderedJson body{{"model", model}};
  OrderedJson messages = OrderedJson::array();
  if (is_anthropic_) {
    blank_.headers.emplace_back("anthropic-version", "2023-06-01");
    body["max_tokens"] = max_tokens;
    body["system"][0] = {{"type", "text"}, {"text", instructions}, {"cache_control", {{"type", "ephemeral"}}}};
    body["output_config"]["format"] = {{"type", "json_schema"}, {"schema", schema}};
  } else {
    body["max_completion_tokens"] = max_tokens;
    body["response_format"] = {{"type", "json_schema"},
                               {"json_schema", {{"name", "answer"}, {"strict", true}, {"schema", schema}}}};
    messages.push_back({{"role", "system"}, {"content", instructions}});
  }
  body.merge_patch(OrderedJson::parse(options));
  // All but the input is written once, so the input comes last.
  messages.push_back({{"role", "user"}});
  body["messages"] = messages;
  blank_.body = body.dump();
  blank_.body.resize(blank_.body.size() - body_end.size());
}

HttpRequest Model::request(const std::string& input) const {
  HttpRequest request = blank_;
  request.body.append(",\"content\":").append(Json(input).dump()).append(body_end);
  return request;
}

ModelReply Model::read(const HttpReply& reply) const {
  if (reply.failure == Failure::unsent || reply.failure == Failure::refused) {
    return {Kind::our_fault, reply.cause, "", "Check model.url and the network."};
  }
  if (reply.failure != Failure::none) {
    return {Kind::lost, reply.cause, "no reply", "Check the network. For a slow model, raise model.timeout_seconds."};
  }
  const Json body = Json::parse(reply.body, nullptr, /*allow_exceptions=*/false);
  if (!reply.is_success()) {
    return read_error(reply, body);
  }
  const auto message = is_anthropic_ ? anthropic_message(body) : openai_message(body);
  ModelReply read = message ? read_message(*message, answer_keys_)
                            : ModelReply{Kind::lost, "the reply is not a model's message: " + quote(reply.body),
                                         "no reply", "Check model.url and model.protocol."};
  read.input_tokens = is_anthropic_ ? tokens_at(body, {"/usage/input_tokens", "/usage/cache_read_input_tokens",
                                                       "/usage/cache_creation_input_tokens"})
                                    : tokens_at(body, {"/usage/prompt_tokens"});
  read.output_tokens = tokens_at(body, {is_anthropic_ ? "/usage/output_tokens" : "/usage/completion_tokens"});
  return read;
}

} // namespace merit::cli::gather
