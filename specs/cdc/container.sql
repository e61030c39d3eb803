-- A container that is deleted or moved leaves its ship, and only the table knows which that was.
SELECT ship_id, id, json_object('op', 'd') AS _meta
FROM containers
WHERE id = $id AND ship_id IS NOT NULL AND ($_meta$op = 'd' OR ship_id != $ship_id);

DELETE FROM containers WHERE id = $id AND $_meta$op = 'd';

-- A column that an update leaves out is NULL here, and keeps its value. For a column that may
-- really be null, ask json_type($flow_document, '$.cargo'), which is NULL only if it is absent.
INSERT INTO containers
SELECT $id, $ship_id, $cargo WHERE $_meta$op != 'd'
ON CONFLICT DO UPDATE SET
  ship_id = coalesce(excluded.ship_id, ship_id),
  cargo = coalesce(excluded.cargo, cargo);

-- Publish the whole row from the table, not the parameters. After a deletion there is none.
SELECT ship_id, id, cargo, json_object('op', 'u') AS _meta
FROM containers
WHERE id = $id AND ship_id IS NOT NULL;
