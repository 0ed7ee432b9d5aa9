-- The example of ratings in docs/methods/custom.md, on a made-up book.
SELECT merit.create_board('books', 'custom', '{"components": {"stars": {
  "weight": 1, "statistic": "shrunk_mean", "range": [1, 5], "prior": 3, "prior_weight": 2, "public": true}}}');
SELECT books.add_subject('low-tide');

SELECT books.rate('low-tide', 'stars', 2, '203.0.113.7', 'A browser');
SELECT books.rate('low-tide', 'stars', 4, '203.0.113.7', 'A browser');
SELECT books.rate_as('low-tide', 'stars', 5, 'account-17');

SELECT subject, score, statistics FROM books.leaderboard;
SELECT id, value, replaces FROM books.public_ratings ORDER BY id;

SELECT merit.drop_board('books', 'books');
