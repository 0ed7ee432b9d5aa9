// Lets a query's condition on `subject` reach the function that makes its rows, which can then skip the other subjects.
#include "pg/call.hpp"

extern "C" {
#include <catalog/pg_collation.h>
#include <nodes/makefuncs.h>
#include <nodes/nodeFuncs.h>
#include <nodes/pathnodes.h>
#include <nodes/supportnodes.h>
#include <optimizer/clauses.h>
#include <optimizer/optimizer.h>
}

using namespace merit::pg;

// Everything in this namespace may raise, and so runs inside call().
namespace {

Node* without_relabelling(void* expression) {
  auto* node = static_cast<Node*>(expression);
  return IsA(node, RelabelType) ? reinterpret_cast<Node*>(castNode(RelabelType, node)->arg) : node;
}

bool is_first_column(void* expression) {
  Node* node = without_relabelling(expression);
  return IsA(node, Var) && castNode(Var, node)->varattno == 1;
}

bool is_known_before_scan(Node* value) {
  return !contain_var_clause(value) && !contain_volatile_functions(value) && !contain_subplans(value);
}

bool compares_bytes(Oid comparison, Oid collation) {
  return get_opcode(comparison) == F_TEXTEQ && OidIsValid(collation) && get_collation_isdeterministic(collation);
}

// The text[] that holds every subject that can meet a condition, or null if the condition is of another kind.
Node* subjects_in(Expr* condition) {
  if (IsA(condition, ScalarArrayOpExpr)) {
    const auto* test = castNode(ScalarArrayOpExpr, condition);
    auto* values = static_cast<Node*>(lsecond(test->args));
    const bool fits = test->useOr && compares_bytes(test->opno, test->inputcollid) &&
                      is_first_column(linitial(test->args)) && is_known_before_scan(values);
    return fits ? values : nullptr;
  }
  if (!IsA(condition, OpExpr)) {
    return nullptr;
  }
  const auto* test = castNode(OpExpr, condition);
  for (int side = 0; side < 2 && compares_bytes(test->opno, test->inputcollid); ++side) {
    auto* value = static_cast<Node*>(list_nth(test->args, 1 - side));
    if (is_first_column(list_nth(test->args, side)) && is_known_before_scan(value)) {
      ArrayExpr* values = makeNode(ArrayExpr);
      values->array_typeid = TEXTARRAYOID;
      values->array_collid = DEFAULT_COLLATION_OID;
      values->element_typeid = TEXTOID;
      values->elements = lappend(NIL, value);
      values->location = -1;
      return reinterpret_cast<Node*>(values);
    }
  }
  return nullptr;
}

// The conditions that the plan will test on each row of this call, if it stands alone in FROM.
const List* conditions_on(const PlannerInfo* root, const FuncExpr* function) {
  for (int index = 1; root != nullptr && index < root->simple_rel_array_size; ++index) {
    const RangeTblEntry* entry = root->simple_rte_array[index];
    const RelOptInfo* scan = root->simple_rel_array[index];
    if (scan != nullptr && entry->rtekind == RTE_FUNCTION && !entry->funcordinality &&
        list_length(entry->functions) == 1 &&
        static_cast<const void*>(linitial_node(RangeTblFunction, entry->functions)->funcexpr) == function) {
      return scan->baserestrictinfo;
    }
  }
  return NIL;
}

bool is_null_constant(void* expression) { return IsA(expression, Const) && castNode(Const, expression)->constisnull; }

// Null unless the planner asks how many rows a call returns.
SupportRequestRows* request_for_rows(Call call) {
  auto* request = reinterpret_cast<SupportRequestRows*>(DatumGetPointer(call.datum(0)));
  return IsA(request, SupportRequestRows) && request->node != nullptr && IsA(request->node, FuncExpr) ? request
                                                                                                      : nullptr;
}

// One call serves all of an outer query's rows, unless an argument changes with them. Each would then scan the log.
bool may_change_with_outer_row(const PlannerInfo* root, Node* value) {
  const PlannerInfo* outer = root->parent_root;
  while (outer != nullptr && outer->plan_params == NIL) {
    outer = outer->parent_root;
  }
  return outer != nullptr && !bms_is_empty(pull_paramids(reinterpret_cast<Expr*>(value)));
}

void narrow(const PlannerInfo* root, FuncExpr* function) {
  const List* conditions = conditions_on(root, function);
  for (int i = 0; i < list_length(conditions) && is_null_constant(llast(function->args)); ++i) {
    Node* subjects = subjects_in(list_nth_node(RestrictInfo, conditions, i)->clause);
    if (subjects != nullptr && !may_change_with_outer_row(root, subjects)) {
      CoerceViaIO* as_text = makeNode(CoerceViaIO);
      as_text->arg = static_cast<Expr*>(copyObjectImpl(subjects));
      as_text->resulttype = TEXTOID;
      as_text->resultcollid = DEFAULT_COLLATION_OID;
      as_text->coerceformat = COERCE_EXPLICIT_CAST;
      as_text->location = -1;
      llast(function->args) = as_text;
    }
  }
}

} // namespace

// The planner asks for a row count once it has given each scan its conditions, and before it makes the scan's plan
// from its own copy of the call. The conditions stay in the plan, so only rows that they would drop are skipped.
MERIT_FUNCTION(merit_pass_on_subjects) {
  if (const SupportRequestRows* request = request_for_rows(call)) {
    merit::pg::call(narrow, request->root, castNode(FuncExpr, request->node));
  }
  return PointerGetDatum(nullptr);
}

// A few subjects' rows are best joined by index, and a whole period's by hash.
MERIT_FUNCTION(merit_estimate_mentions) {
  SupportRequestRows* request = request_for_rows(call);
  if (request == nullptr || is_null_constant(llast(castNode(FuncExpr, request->node)->args))) {
    return PointerGetDatum(nullptr);
  }
  request->rows = 10;
  return PointerGetDatum(request);
}
