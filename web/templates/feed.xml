<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{feed_id}}</id>
<title>{{title}}</title>
<updated>{{updated}}</updated>
<author><name>{{arena_name}}</name></author>
<link rel="self" href="{{absolute}}{{own_path}}"/>
<link href="{{absolute}}{{^live}}index.html{{/live}}"/>
{{#entries}}<entry>
<id>{{feed_id}}:{{run}}</id>
<title>{{title}}</title>
<updated>{{updated}}</updated>
<link href="{{absolute}}{{path}}"/>
<summary>{{summary}}</summary>
</entry>
{{/entries}}</feed>
