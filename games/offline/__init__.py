"""What a browser caches so that the site opens without a network, and what it sends back afterwards."""
