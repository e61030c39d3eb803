-- Each reader has sessions of their own. One ends ten minutes after its last search.
SELECT reader, window_start AS began, window_end AS ended, count() AS searches
FROM session(searches, at, 10m)
GROUP BY window_start, window_end, reader
-- A search may arrive five minutes out of order. Only a later search can show that a visit is over,
-- so after an hour of silence the clock closes them all.
EMIT AFTER WATERMARK WITH DELAY 5m AND TIMEOUT 1h
