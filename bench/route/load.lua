-- For wrk.
wrk.method = 'POST'
wrk.headers['Content-Type'] = 'application/json'
wrk.body = '{"query": "A made-up query"}'

-- A call's mean milliseconds, the answers, and the failures.
function done(summary, latency)
  local errors = summary.errors
  print('result', latency.mean / 1000, summary.requests,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout)
end
