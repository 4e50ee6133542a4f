<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ home }}</id>
  <title>{{ title }}</title>
  <author><name>{{ title }}</name></author>
  <updated>{{ editions[0].created.isoformat() if editions else "1970-01-01T00:00:00Z" }}</updated>
  <link href="{{ home }}"/>
  <link rel="self" href="{{ home }}/feed.xml"/>
  {% for edition in editions %}
  <entry>
    <id>urn:crewroom:{{ edition.run_id }}</id>
    <title>{{ edition.letter.title }}</title>
    <updated>{{ edition.created.isoformat() }}</updated>
    <link href="{{ home }}/editions/{{ edition.run_id }}"/>
    <content type="html">{{ edition.letter.html }}</content>
  </entry>
  {% endfor %}
</feed>
