"""Work that runs beside the sockets: queries, searches and deadlines."""
