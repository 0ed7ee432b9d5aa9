# Reads one line for each round, "our cost, the baseline's cost", and prints a row of the table.
# With asks=margin it prints "far" if every round is over a quarter from the target, on one side, and else "near".
function median(values, count,    i, j, held) {
  for (i = 2; i <= count; i++)
    for (j = i; j > 1 && values[j - 1] > values[j]; j--) {
      held = values[j]; values[j] = values[j - 1]; values[j - 1] = held
    }
  return (values[int((count + 1) / 2)] + values[int(count / 2) + 1]) / 2
}

function digits(number) { return sprintf(number >= 100 ? "%.0f" : "%.3g", number) }

function ratio_of(our_cost, their_cost) { return at_most ? our_cost / their_cost : their_cost / our_cost }

BEGIN { at_most = target ~ /^<=/; goal = substr(target, 3) + 0 }

{
  # Rounded first, so that a reader who divides the printed times gets the printed ratio.
  ours[NR] = digits($1) + 0; theirs[NR] = digits($2) + 0; ratio = ratio_of(ours[NR], theirs[NR])
  if (NR == 1 || ratio < lowest) lowest = ratio
  if (NR == 1 || ratio > highest) highest = ratio
}

END {
  if (asks == "margin") {
    print (lowest > 1.25 * goal || 1.25 * highest < goal ? "far" : "near")
    exit
  }
  our_time = digits(median(ours, NR)); their_time = digits(median(theirs, NR))
  ratio = digits(ratio_of(our_time, their_time)) + 0
  met = at_most ? ratio <= goal : ratio >= goal
  printf "%-66s %9s ms %9s ms %17s %9s  %s\n", what, our_time, their_time,
    ratio " (" digits(lowest) "-" digits(highest) ")", target "x", met ? "met" : "missed"
}
