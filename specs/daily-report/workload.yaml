# A ferry line's report for each local day: crossings by route, and then the busiest route.
name: ferry-daily
workflow: {data_windows: true}
policy:
  Cron: {expression: "0 0 * * *", timezone: Europe/Oslo}
tasks:
  - name: routes
    sql: |
      SELECT route, count() AS crossings, sum(cars) AS cars
      FROM crossings
      WHERE sailed >= :__window_start AND sailed < :__window_end
      GROUP BY route
    windows:
      - {type: WIN_RANK, label: place, order_by: [{field: cars, desc: true}]}
    sort: [{field: place}]
    publish: {table: route_days}
  - name: busiest
    sql: SELECT route FROM routes WHERE place = 1
dependencies:
  - {task: busiest, after: routes}
