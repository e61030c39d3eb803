INSERT INTO held VALUES ($parcel, $depot, $kilos) ON CONFLICT DO NOTHING;

SELECT json_object(
  'parcel', $parcel, 'depot', $depot, 'at', $at, 'kilos', $kilos,
  'parcels_held', count(*), 'kilos_held', total(kilos),
  'is_crowded', json(iif(count(*) > 20, 'true', 'false'))
) AS json_crowding
FROM held
WHERE depot = $depot;
