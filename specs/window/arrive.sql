SELECT $parcel, $depot, count(*) + 1 AS parcels_24h, coalesce(sum(kilos), 0) + $kilos AS kilos_24h
FROM recent
WHERE depot = $depot AND parcel <> $parcel;

REPLACE INTO recent VALUES ($depot, $parcel, $kilos);
