INSERT INTO ships
SELECT $id, $name WHERE $_meta$op != 'd'
ON CONFLICT DO UPDATE SET name = coalesce(excluded.name, name);

-- A change to a ship is a change to every row that it is joined to.
SELECT aboard.ship_id, aboard.id, aboard.cargo, ships.name AS ship,
       json_object('op', iif($_meta$op = 'd', 'd', 'u')) AS _meta
FROM ships JOIN aboard ON aboard.ship_id = ships.id
WHERE ships.id = $id;

-- Its containers stay in the table, since they still name it and it may be created again.
DELETE FROM ships WHERE id = $id AND $_meta$op = 'd';
