-- The day is the reading's own, in UTC, however late the reading arrives.
SELECT $meter, date($at) AS day, 1 AS readings, $watt_hours AS total, $watt_hours AS peak;
