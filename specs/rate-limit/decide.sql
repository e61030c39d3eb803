INSERT INTO slots VALUES ($client, 1)
ON CONFLICT DO UPDATE SET taken = taken + 1 WHERE taken < 3;

-- SQLite has no booleans, so the document is built as JSON.
SELECT json_object('call', $call, 'client', $client,
                   'allowed', json(iif(changes() = 1, 'true', 'false')));
