// What every log has: stamps, guards and checks.
#include "board/corrections/pg/erasure.hpp"
#include "board/pg/intake.hpp"
#include "pg/unicode.hpp"

extern "C" {
#include <utils/datum.h>
}

using namespace merit;
using namespace merit::pg;

namespace {

// Logical replication assigns every column of a row, so there an edit of the others fires the guard too.
bool keeps_guarded_columns(const TriggerData& trigger) {
  const TriggerEvent event = trigger.tg_event;
  const std::span guarded(trigger.tg_trigger->tgattr, static_cast<std::size_t>(trigger.tg_trigger->tgnattr));
  if (!TRIGGER_FIRED_BY_UPDATE(event) || !TRIGGER_FIRED_FOR_ROW(event) || guarded.empty()) {
    return false;
  }
  TupleDesc columns = RelationGetDescr(trigger.tg_relation);
  return std::ranges::all_of(guarded, [&](AttrNumber number) {
    return pg::call([&] {
      bool was_null = false;
      bool is_null = false;
      const Datum before = SPI_getbinval(trigger.tg_trigtuple, columns, number, &was_null);
      const Datum after = SPI_getbinval(trigger.tg_newtuple, columns, number, &is_null);
      const auto* column = TupleDescAttr(columns, number - 1);
      return was_null == is_null && (is_null || datum_image_eq(before, after, column->attbyval, column->attlen));
    });
  });
}

Datum require(Call call) {
  if (call.maybe<bool>(0).value_or(false)) {
    return call.result(true);
  }
  auto message = call.required<std::string>(1, "fault");
  std::string value = "NULL";
  if (!call.is_null(2)) {
    value = quote(pg::call([&] {
      Oid output = InvalidOid;
      bool is_varlena = false;
      getTypeOutputInfo(get_fn_expr_argtype(call.info()->flinfo, 2), &output, &is_varlena);
      return OidOutputFunctionCall(output, call.datum(2));
    }));
  }
  if (const auto place = message.find("%s"); place != std::string::npos) {
    message.replace(place, 2, value);
  }
  auto code = call.required<std::string>(4, "code");
  code.resize(5, '0');
  throw Error(code, message, call.required<std::string>(3, "hint"));
}

} // namespace

MERIT_FUNCTION(merit_stamp) { return LogEntry(call).accept(); }

MERIT_FUNCTION(merit_admit_subject) {
  LogEntry entry(call);
  const std::string slug = subject_slug(entry.board(), entry.given().get<std::string_view>("slug"));
  entry.set("slug", slug);
  entry.set("name", entry.given().maybe<std::string_view>("name").value_or(slug));
  return entry.accept();
}

MERIT_FUNCTION(merit_refuse_change) {
  if (!CALLED_AS_TRIGGER(call.info())) {
    throw Error(sqlstate::wrong_object, "this function runs only as a trigger", "Use merit.append_only.");
  }
  const auto& trigger = *reinterpret_cast<TriggerData*>(call.info()->context);
  if (keeps_guarded_columns(trigger) || is_erasure(trigger)) {
    return PointerGetDatum(trigger.tg_newtuple);
  }
  const TriggerEvent event = trigger.tg_event;
  const char* change = TRIGGER_FIRED_BY_TRUNCATE(event) ? "truncate" : "change";
  throw Error(sqlstate::append_only,
              std::string("cannot ") + (TRIGGER_FIRED_BY_DELETE(event) ? "delete from" : change) + " " +
                  Board(trigger.tg_relation).qualified(RelationGetRelationName(trigger.tg_relation)) +
                  ": it is append-only",
              "Rows stay as they were logged. To cancel one that was entered by mistake, call the board's retract().");
}

// For text that comes in without passing a LogEntry.
MERIT_FUNCTION(merit_require_unicode) {
  const auto* trigger = reinterpret_cast<TriggerData*>(call.info()->context);
  if (!CALLED_AS_TRIGGER(call.info()) || !TRIGGER_FIRED_FOR_ROW(trigger->tg_event)) {
    throw Error(sqlstate::wrong_object, "this function runs only as a trigger FOR EACH ROW",
                "It belongs on the tables that merit.create_board made.");
  }
  HeapTuple row = TRIGGER_FIRED_BY_UPDATE(trigger->tg_event) ? trigger->tg_newtuple : trigger->tg_trigtuple;
  require_unicode(trigger->tg_relation, row);
  return PointerGetDatum(row);
}

MERIT_FUNCTION(merit_require) { return require(call); }

MERIT_PRIVATE_FUNCTION(merit_require_privately) { return require(call); }

MERIT_FUNCTION(merit_span) { return call.result(parse_span(call.get<std::string_view>(0))); }
