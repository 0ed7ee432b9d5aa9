#include "methods/agent_pick/cli/route/order.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/slug.hpp"
#include "cli/serve/rows.hpp"
#include "methods/agent_pick/call_checks.hpp"

namespace merit::cli::apis {

Order order_of(const serve::Request& request) {
  constexpr auto text = serve::Field::Type::string;
  static const serve::Endpoint endpoint{
      {{"query", text, true}, {"subject", text, false}, {"category", text, false}}, "route", "", "", ""};
  const auto fields = nlohmann::json::parse(serve::row_of_json(request, endpoint, ""));
  const auto field = [&](const char* name) {
    return !fields.contains(name)     ? ""
           : fields[name].is_string() ? fields[name].get<std::string>()
                                      : fields[name].dump();
  };
  if (fields.contains("subject") && fields.contains("category")) {
    throw Error(sqlstate::bad_value, "the request has both a subject and a category", "Give one of them.");
  }
  return {field("key_hash"), std::string(checked_query(field("query"))),
          fields.contains("subject") ? std::optional(to_slug(field("subject"))) : std::nullopt,
          std::string(trim(field("category")))};
}

} // namespace merit::cli::apis
