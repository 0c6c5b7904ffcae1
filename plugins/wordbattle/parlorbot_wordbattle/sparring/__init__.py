"""This package has the sparring partners, who are fighters that the bot plays."""
