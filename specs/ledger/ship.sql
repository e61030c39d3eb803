UPDATE shelves SET units = units - $units WHERE warehouse = $origin AND units >= $units;

SELECT $id, $origin, $destination, $units, iif(changes() = 1, 'shipped', 'short') AS status;
