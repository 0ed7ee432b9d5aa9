-- Made-up logs, in time order over 100 days, so that the window's edge cuts through them.
\ir board.sql
\ir traces.sql
\ir agents.sql
