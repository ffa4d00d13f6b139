/** Shared by Ferrule's own JARs. Not for users: anything here may change in any release. */
package dev.ferrule.internal;
