REPLACE INTO aboard SELECT $ship_id, $id, $cargo WHERE $_meta$op != 'd';
DELETE FROM aboard WHERE ship_id = $ship_id AND id = $id AND $_meta$op = 'd';

-- Arrivals and departures alike. If the ship is not known, there is no row to add or to delete.
SELECT $ship_id, $id, $cargo, name AS ship, json_object('op', $_meta$op) AS _meta
FROM ships
WHERE id = $ship_id;
