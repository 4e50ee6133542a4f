"""The database: its tables, its migrations, and leases."""
