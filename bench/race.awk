# Reads one line for each round, "our cost, the baseline's cost", and prints a row of the table.
function median(values, count,    i, j, held) {
  for (i = 2; i <= count; i++)
    for (j = i; j > 1 && values[j - 1] > values[j]; j--) {
      held = values[j]; values[j] = values[j - 1]; values[j - 1] = held
    }
  return (values[int((count + 1) / 2)] + values[int(count / 2) + 1]) / 2
}

function digits(number) { return sprintf(number >= 100 ? "%.0f" : "%.3g", number) }

BEGIN { at_most = target ~ /^<=/; goal = substr(target, 3) + 0 }

{ ours[NR] = $1; theirs[NR] = $2; ratios[NR] = at_most ? $1 / $2 : $2 / $1 }

END {
  ratio = median(ratios, NR)
  met = at_most ? ratio <= goal : ratio >= goal
  printf "%-66s %9s ms %9s ms %17s %9s  %s\n", what, digits(median(ours, NR)), digits(median(theirs, NR)),
    digits(ratio) " (" digits(ratios[1]) "-" digits(ratios[NR]) ")", target "x", met ? "met" : "missed"
}
