"""The conversation: understands a message, calls tools and words the reply."""
