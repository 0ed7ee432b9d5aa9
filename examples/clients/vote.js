// The database calls of a voting endpoint, on Node's pg. The PG* variables name a role with the submit level.
//
//   npm install
//   node vote.js anvil better 203.0.113.7 Mozilla/5.0
const { Pool } = require('pg');

// Bound values are never SQL, and stay out of the statement that the server may log.
async function vote(pool, subject, verdict, address, userAgent) {
  try {
    const { rows: [{ outcome }] } = await pool.query(
      'SELECT agents.vote($1, $2::text, $3, $4) AS outcome', [subject, verdict, address, userAgent]);
    if (outcome === 'duplicate') return { status: 409, outcome };
    if (outcome === 'rejected') return { status: 429, outcome };
    // A script that is told of its flag learns where the limits are.
    return { status: 200, outcome: 'received' };
  } catch (error) {
    if (error.code === '23503') return { status: 404, outcome: 'unknown subject' };
    if (error.code?.startsWith('22')) return { status: 400, outcome: 'bad request' };
    throw error;
  }
}

async function main(args) {
  if (args.length !== 4) throw new Error('usage: node vote.js SUBJECT VERDICT ADDRESS USER_AGENT');
  const pool = new Pool();
  try {
    const { status, outcome } = await vote(pool, ...args);
    console.log(status, outcome);
  } finally {
    await pool.end();
  }
}

main(process.argv.slice(2)).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
