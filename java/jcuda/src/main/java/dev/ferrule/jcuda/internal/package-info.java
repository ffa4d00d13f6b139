/** What stands behind {@code jcuda.*}. It is not for users, and may change in any release. */
package dev.ferrule.jcuda.internal;
