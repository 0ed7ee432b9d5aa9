# Draws docs/reference/performance.svg from the output of `make bench`: each speed-up and its target, on a log scale.
function x(ratio) { return 500 + 95 * log(ratio) / log(10) }

/^\[/ { group = substr($1, 2, length($1) - 2) }

NF > 8 && $(NF - 1) ~ /^>=/ {
  what = $1
  for (i = 2; i <= NF - 8; i++) what = what " " $i
  gsub(/&/, "\\&amp;", what)
  ratio = $(NF - 3)
  y = 44 + 18 * rows++
  left = x(ratio < 1 ? ratio : 1)
  right = x(ratio < 1 ? 1 : ratio)
  target = x(substr($(NF - 1), 3) + 0)
  body = body sprintf("<text x='445' y='%d' text-anchor='end'>%s: %s</text>\n", y + 10, group, what)
  body = body sprintf("<rect x='%.1f' y='%d' width='%.1f' height='12' fill='%s'/>\n", left, y, right - left,
    $NF == "met" ? "#2b7bba" : "#e08a1e")
  body = body sprintf("<path d='M%.1f %dv16' stroke='#222' stroke-width='2'/>\n", target, y - 2)
  body = body sprintf("<text x='%.1f' y='%d'>%sx</text>\n", (right > target ? right : target) + 5, y + 10, ratio)
}

END {
  height = 54 + 18 * rows
  printf "<svg xmlns='http://www.w3.org/2000/svg' width='860' height='%d' font-family='sans-serif' font-size='11'>\n", height
  print "<rect width='100%' height='100%' fill='#fff'/>"
  print "<text x='445' y='30' text-anchor='end'>Times the speed of the baseline. A tick is the target; orange is a miss.</text>"
  for (mark = 1; mark <= 1000; mark *= 10)
    printf "<path d='M%.1f 36V%d' stroke='#ddd'/><text x='%.1f' y='30' text-anchor='middle'>%dx</text>\n",
      x(mark), height - 8, x(mark), mark
  print body "</svg>"
}
