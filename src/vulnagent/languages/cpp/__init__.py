"""The C++ front end. It lowers to the same plain form as C."""
