// An aggregate's state as a float8[], which any server can send to another and which changes in place.
#pragma once

#include "pg/call.hpp"

namespace merit::pg {

// State is a struct of doubles. The aggregate's initial condition is as many zeros.
template <class State> State& state_in(ArrayType* array) {
  static_assert(std::is_trivially_copyable_v<State> && sizeof(State) % sizeof(double) == 0);
  if (VARSIZE(array) != ARR_OVERHEAD_NONULLS(1) + sizeof(State) || ARR_NDIM(array) != 1 || ARR_HASNULL(array))
      [[unlikely]] {
    throw Error(sqlstate::bad_value, "this array is not the state of a merit aggregate", "Call the aggregate itself.");
  }
  return *reinterpret_cast<State*>(reinterpret_cast<char*>(array) + ARR_OVERHEAD_NONULLS(1));
}

template <class State> const State& state_at(Call call, int position) {
  return state_in<State>(detoast<ArrayType>(call.datum(position)));
}

// Changes the state in the first argument, and returns it.
template <class State, class Change> Datum advance(Call call, Change change) {
  auto* array = detoast<ArrayType>(call.datum(0));
  const Node* context = call.info()->context;
  if (context == nullptr || !(IsA(context, AggState) || IsA(context, WindowAggState))) [[unlikely]] {
    array = reinterpret_cast<ArrayType*>(pg::call(pg_detoast_datum_copy, reinterpret_cast<varlena*>(array)));
  }
  change(state_in<State>(array));
  return PointerGetDatum(array);
}

template <class State> Datum merge_states(Call call) {
  return advance<State>(call, [&](State& state) { state.merge(state_at<State>(call, 1)); });
}

} // namespace merit::pg
