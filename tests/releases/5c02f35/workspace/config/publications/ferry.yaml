title: Ferry Weekly
crew: newsletter
inputs: {topic: ferries, stories: 2}
sender: Ferry Weekly <news@example.org>
postal_address: 1 Quay Street
schedule: {cron: "0 7 * * MON", timezone: Europe/Berlin}
archive: true
