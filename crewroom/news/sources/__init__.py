"""From a topic to candidate links, by way of search services, feeds and folders."""
