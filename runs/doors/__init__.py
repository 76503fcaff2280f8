"""What the pages, the API, the admin and the commands of every app share."""
