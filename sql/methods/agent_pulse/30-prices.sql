SELECT merit.run_source('board/parts/prices.sql');
