"""Work that runs beside the sockets: queries, searches, broadcasts and periodic jobs."""
