#include "methods/custom/pg/components.hpp"

#include <algorithm>

#include <boost/algorithm/string/case_conv.hpp>

#include "base/address.hpp"
#include "base/slug.hpp"
#include "board/cache/pg/cache.hpp"
#include "pg/json_field.hpp"

namespace merit::pg {
namespace {

Source source_of(const JsonField& rule) {
  return rule["public"].spelled() == "true" ? Source::visitors : Source::keeper;
}

std::optional<Span> optional_span(const JsonField& field) {
  return field.is_null() ? std::nullopt : std::optional(parse_span(field.text()));
}

Accepted between(const JsonField& pair) {
  Accepted ends{Accepted::largest, -Accepted::largest};
  pair.for_each_element(2, [&](const JsonField& element) {
    const double end = element.number(-Accepted::largest, Accepted::largest);
    ends = {std::min(ends.least, end), std::max(ends.most, end)};
  });
  return ends;
}

Error wrong_source(std::string_view component, Source tried) {
  if (tried == Source::keeper) {
    return {sqlstate::bad_value, "component " + quote(component) + " is public, and takes no measurements",
            "Visitors rate it, with rate and rate_as. Import earlier ratings as the kind ratings."};
  }
  return {sqlstate::bad_value, "component " + quote(component) + " is not public, and takes no ratings",
          "A keeper logs it with measure, or gives it \"public\": true with revise_formula."};
}

} // namespace

std::vector<Component> components_of(Jsonb* params, Moment as_of, Source source) {
  as_of = clamped(as_of);
  std::vector<Component> components;
  const JsonField formula(params, "formula");
  formula["components"].for_each_member([&](const JsonField& rule) {
    if (source_of(rule) == source) {
      const auto length = optional_span(rule["window"]);
      components.push_back({std::string(rule.key()),
                            SeriesKey(rule.key(), 0).component(),
                            {clamped(length ? as_of - *length : Moment::min()), as_of},
                            optional_span(rule["half_life"])});
    }
  });
  std::ranges::sort(components, std::greater(), [](const Component& one) { return one.window.since; });
  return components;
}

const Component* counting(std::span<const Component> components, SeriesKey key, Moment at) {
  const auto found = std::ranges::find(components, key.component(), &Component::hash);
  return found != components.end() && found->window.holds(at) ? &*found : nullptr;
}

bool has_public_component(Jsonb* params) {
  bool found = false;
  const JsonField formula(params, "formula");
  formula["components"].for_each_member([&](const JsonField& rule) { found |= source_of(rule) == Source::visitors; });
  return found;
}

std::string component_name(std::string_view given) {
  return boost::to_lower_copy(std::string(trim(given)), std::locale::classic());
}

void Accepted::check(double value, std::string_view component, std::string_view subject) const {
  if (value < least || value > most) {
    throw Error(sqlstate::out_of_range,
                "value " + merit::spell(value) + " of " + quote(component) + " for " + quote(subject) +
                    " is not between " + merit::spell(least) + " and " + merit::spell(most),
                "Correct the value. If it is right, widen the component's \"accept\" with revise_formula.");
  }
}

Accepted accepted_by(Jsonb* params, std::string_view component, Source source) {
  const JsonField formula(params, "formula");
  const JsonField components = formula["components"];
  const JsonField rule = components[component];
  if (rule.is_null()) {
    std::string known;
    components.for_each_member(
        [&](const JsonField& one) { known.append(known.empty() ? "" : ", ").append(one.key()); });
    throw Error(sqlstate::bad_value, "unknown component " + quote_unless_address(component),
                "The formula has " + (known.empty() ? "none" : known) + ". Add one with revise_formula.");
  }
  if (source_of(rule) != source) {
    throw wrong_source(component, source);
  }
  if (!rule["accept"].is_null()) {
    return between(rule["accept"]);
  }
  const std::string_view statistic = rule["statistic"].text();
  if (statistic == "mean" || statistic == "shrunk_mean") {
    return between(rule["range"]);
  }
  return statistic == "wilson_lower" ? Accepted{0, 1} : Accepted{};
}

} // namespace merit::pg
